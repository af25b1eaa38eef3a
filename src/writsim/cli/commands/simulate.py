from functools import partial
from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("simulate")
@click.argument("config", type=shared.FILE)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Where to write the run.")
@shared.config_options
@click.option("--draws", is_flag=True, help="Also write each simulation's seats.")
@click.option("--trace", multiple=True, metavar="RIDING", help="Also write its simulated shares.")
@shared.json_option
@click.option("--quiet", is_flag=True, help="Print only warnings and errors.")
@shared.strict_option
def command(
    config: Path,
    out: Path | None,
    draws: bool,
    trace: tuple[str, ...],
    as_json: bool,
    quiet: bool,
    strict: bool,
    **options: Any,
) -> None:
    """Simulate an election, and write its seats, odds and calls.

    \b
    writsim simulate demo/election.yaml --out out/demo
    """
    from writsim.config.load import load
    from writsim.pipeline.draws import seat_draws, share_draws
    from writsim.pipeline.forecast import run
    from writsim.pipeline.prepare import prepare
    from writsim.publish.csv_text import write_csv
    from writsim.publish.headlines import headlines, print_headlines
    from writsim.publish.run_folder import write_run
    from writsim.publish.safe_write import Writer

    job = load(config, shared.overrides(**options))
    setup = prepare(job)
    with shared.progress_bar(job.config.simulations, "Simulating", quiet=quiet) as progress:
        forecast = run(job, setup, progress)
    shared.report_problems(forecast.warnings, () if quiet else forecast.notes, strict=strict)
    extras: dict[str, Writer] = {}
    if draws:
        extras["seat_draws.csv"] = partial(write_csv, seat_draws(forecast))
    if trace:
        extras["share_draws.csv"] = partial(write_csv, share_draws(forecast, trace))
    folder = out or job.output
    write_run(forecast, folder, job.reader.paths, extras)
    if as_json:
        shared.print_json(headlines(forecast) | {"output": str(folder)})
    elif not quiet:
        print_headlines(forecast)
    if not quiet:
        click.echo(f"\nWrote {folder}", err=True)
