import datetime
from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("score")
@click.argument(
    "forecasts", metavar="FORECAST...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--results", type=shared.FILE, required=True, help="What happened.")
@click.option("--baseline", type=shared.FILE, help="Last time's results, as a benchmark.")
@click.option("--polls", type=shared.FILE, help="Polls, to compare and rate the firms.")
@click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="The last day whose polls count.",
)
@click.option("--seats", type=shared.FILE, help="`party,seats` won, where there are list seats.")
@click.option("--renamed", multiple=True, metavar="OLD=NEW", help="Two names of one riding.")
@click.option(
    "--two-party/--all-party",
    default=None,
    help="What the forecast's shares are of. By default, told from their totals.",
)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Write tables and charts here.")
@click.option("--layout", type=shared.FILE, help="Each riding's col and row on the map of errors.")
@shared.json_option
@shared.strict_option
def command(
    as_of: datetime.datetime | None,
    renamed: tuple[str, ...],
    out: Path | None,
    as_json: bool,
    strict: bool,
    **options: Any,
) -> None:
    """Score runs, or anyone's forecasts, against what happened.

    \b
    writsim score out/election rival.csv --results results.csv
    """
    from writsim.evaluation.scoring import output
    from writsim.evaluation.scoring.comparison import Request, compare
    from writsim.evaluation.scoring.text import print_comparison
    from writsim.inputs.reader import Reader
    from writsim.publish.safe_write import write_files

    if any("=" not in pair for pair in renamed):
        raise click.BadParameter('write it as "Old name=New name".', param_hint="--renamed")
    names = dict(pair.split("=", 1) for pair in renamed)
    reader = Reader()
    day = as_of.date() if as_of else None
    comparison = compare(Request(as_of=day, renamed=names, **options), reader)
    shared.report_problems(reader.problems.warnings, reader.problems.notes, strict=strict)
    if out:
        from writsim.evaluation.scoring.charts import score_charts

        files = output.score_files(comparison) | score_charts(comparison)
        write_files(out, "score", files, inputs=reader.paths)
    if as_json:
        shared.print_json(output.as_json(comparison))
    else:
        print_comparison(comparison)
    if out:
        click.echo(f"\nWrote {out}", err=True)
