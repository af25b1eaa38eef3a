from pathlib import Path
from typing import Any

import click

from writsim.cli import shared
from writsim.problems import Problems


@click.command("sweep")
@click.argument("config", type=shared.FILE)
@click.option("--party", metavar="PARTY", help="Who gains. Default: the party with most seats.")
@click.option("--against", metavar="PARTY", help="Who loses. Default: its strongest rival.")
@click.option("--region", metavar="REGION", help="Move votes only there. Default: everywhere.")
@click.option(
    "--range", "reach", default="10", metavar="POINTS", help="How far to go each way. Default: 10."
)
@click.option("--step", metavar="POINTS", help="The gap between shifts. Default: 1.")
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Where to write the sweep.")
@shared.config_options
@shared.json_option
@shared.strict_option
def command(
    config: Path,
    party: str | None,
    against: str | None,
    region: str | None,
    reach: str,
    step: str | None,
    out: Path | None,
    as_json: bool,
    strict: bool,
    **options: Any,
) -> None:
    """Draw the seats-votes curve, and find the lead for even odds.

    \b
    writsim sweep demo/election.yaml --party CPC --against LPC
    """
    from writsim.config.load import load
    from writsim.pipeline.sweep import SEARCHES, curve, even_odds, find_contest, shifts_within
    from writsim.publish.records import records
    from writsim.publish.sweep import print_sweep, write_sweep

    problems = Problems()
    with problems.carry_on():
        shifts = shifts_within(reach, step)
    with problems.carry_on():
        job = load(config, shared.overrides(**options))
        contest = find_contest(job, party, against, region)
    problems.stop_if_any()
    shared.report_problems(job.problems.warnings, job.problems.notes, strict=strict)
    with shared.progress_bar(len(shifts) + SEARCHES, "Sweeping") as progress:
        table = curve(contest, shifts, progress)
        even = even_odds(contest, table, progress)
    folder = out or job.output / "sweep"
    write_sweep(contest, table, even, folder)
    if as_json:
        tables = {"even_odds": records(even), "sweep": records(table)}
        shared.print_json({**contest.names, **tables, "output": str(folder)})
    else:
        print_sweep(contest, table, even)
    click.echo(f"\nWrote {folder}", err=True)
