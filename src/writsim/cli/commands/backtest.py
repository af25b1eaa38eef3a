from functools import partial
from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("backtest")
@click.argument("history", type=shared.FILE)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Where to write the tables.")
@click.option("--variant", "chosen", multiple=True, metavar="NAME", help="Run only this variant.")
@shared.errors_by_option
@click.option("--chart", is_flag=True, help="Also draw the reliability chart.")
@shared.config_options
@shared.json_option
def command(
    history: Path,
    out: Path | None,
    chosen: tuple[str, ...],
    errors_by: str | None,
    chart: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Replay past elections, each with a fit that left it out.

    \b
    writsim backtest history.yaml --variant blend
    """
    from writsim.evaluation.backtest import backtest
    from writsim.evaluation.backtest_text import print_backtest
    from writsim.publish.csv_text import write_csv
    from writsim.publish.records import records
    from writsim.publish.safe_write import Writer, write_files

    result = backtest(history, chosen, errors_by, shared.overrides(**options))
    shared.report_problems(result.warnings, result.notes)
    files: dict[str, Writer] = {
        f"{name}.csv": partial(write_csv, table) for name, table in result.tables.items()
    }
    if chart:
        from writsim.publish.charts.score import reliability_chart
        from writsim.publish.charts.style import chart_files

        files |= chart_files("reliability", reliability_chart(result.odds))
    folder = out or Path("out", f"{history.stem}-backtest")
    write_files(folder, "backtest", files, inputs=result.inputs)
    if as_json:
        shared.print_json({name: records(result.tables[name]) for name in ("backtest", "sizes")})
    else:
        print_backtest(result.name, result.tables["backtest"], result.tables["sizes"])
    click.echo(f"\nWrote {folder}", err=True)
