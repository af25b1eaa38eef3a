import sys
from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("allocate")
@click.argument("file", type=shared.FILE)
@click.option("--seats", metavar="N", help="The house, before any overhang.  [default: 120]")
@click.option("--threshold", metavar="PERCENT", help="Of all valid votes.  [default: 5]")
@click.option(
    "--waiver",
    metavar="N",
    help="Electorates that excuse a party from the threshold; 0 for no waiver.  [default: 1]",
)
@click.option("--method", metavar="NAME", help="sainte-lague or dhondt.  [default: sainte-lague]")
@click.option("--overhang/--no-overhang", default=True, help="Let the house grow (the default).")
@click.option("--seed", type=int, default=0, metavar="N", help="The seed of the lot in a tie.")
def command(file: Path, seed: int, **options: Any) -> None:
    """Share out list seats, from each party's votes.

    \b
    writsim allocate votes.csv --seats 120 --threshold 5
    """
    from writsim.config.options import from_options
    from writsim.config.systems import ListSeatSettings
    from writsim.inputs.reader import Reader
    from writsim.pipeline.allocation import allocate
    from writsim.publish.csv_text import print_csv

    reader = Reader()
    seats = allocate(reader, str(file), from_options(ListSeatSettings, options), seed)
    shared.report_problems(reader.problems.warnings, reader.problems.notes)
    print_csv(seats, sys.stdout)
