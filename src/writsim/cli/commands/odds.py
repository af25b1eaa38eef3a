from pathlib import Path

import click

from writsim.cli import shared


@click.command("odds")
@click.argument("file", type=shared.FILE)
@click.option("--phi", metavar="X", help="The power that favours favourites.  [default: 1.8]")
@click.option("--fit", is_flag=True, help="Find phi from the `won` column, by log loss.")
@click.option(
    "--totals", type=shared.FILE, metavar="FILE", help="Fit phi to others' seat totals instead."
)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Where to write the tables.")
@shared.json_option
@shared.strict_option
def command(
    file: Path,
    phi: str | None,
    fit: bool,
    totals: Path | None,
    out: Path | None,
    as_json: bool,
    strict: bool,
) -> None:
    """Turn bookmakers' odds into probabilities and expected seats.

    \b
    writsim odds odds.csv --fit
    """
    from writsim.config.options import from_options
    from writsim.config.systems import OddsSettings
    from writsim.inputs.reader import Reader
    from writsim.pipeline.odds_reading import read_the_odds
    from writsim.publish.odds import odds_files, odds_json, print_odds
    from writsim.publish.safe_write import write_files

    settings, reader = from_options(OddsSettings, {"file": file, "phi": phi}), Reader()
    reading = read_the_odds(
        reader, settings.file, settings.phi, fit=fit, totals=str(totals) if totals else None
    )
    shared.report_problems(reader.problems.warnings, reader.problems.notes, strict=strict)
    folder = out or Path("out", file.stem)
    write_files(folder, "odds", odds_files(reading), inputs=reader.paths)
    if as_json:
        shared.print_json(odds_json(reading) | {"output": str(folder)})
    else:
        print_odds(reading)
    click.echo(f"\nWrote {folder}", err=True)
