from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("calibrate")
@click.argument("history", type=shared.FILE)
@click.option("--out", type=shared.FILE, metavar="FILE", help="Where to write the fitted YAML.")
@click.option("--variant", metavar="NAME", help="Fit this variant.")
@shared.errors_by_option
@shared.config_options
@shared.json_option
def command(
    history: Path,
    out: Path | None,
    variant: str | None,
    errors_by: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Fit a config's errors and sizes to past elections.

    \b
    writsim calibrate history.yaml --out fitted.yaml
    """
    from writsim.config.load import FITTED_HEADER
    from writsim.evaluation.backtest_text import calibration_yaml, print_calibration
    from writsim.evaluation.calibration import calibrate
    from writsim.problems import OutputError
    from writsim.publish.records import records
    from writsim.publish.safe_write import write_file

    path = out or Path("out", f"{history.stem}-fitted.yaml")
    if path.is_file() and not path.read_bytes().startswith(FITTED_HEADER.encode()):
        raise OutputError(f"{path} was not written by calibrate. Choose another file with --out.")
    result = calibrate(history, variant, errors_by, shared.overrides(**options))
    shared.report_problems(result.warnings)
    text = calibration_yaml(result)
    write_file(path, lambda target: target.write_text(text, encoding="utf-8"))
    if as_json:
        tables = {"sizes": result.fit.size_table, "delivered": result.delivered}
        shared.print_json(result.fit.settings | {k: records(t) for k, t in tables.items()})
    else:
        print_calibration(result)
    click.echo(f"\nWrote {path}", err=True)
