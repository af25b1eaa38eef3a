from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from writsim.cli import shared
from writsim.problems import InputError, Problems, TripwireError

if TYPE_CHECKING:
    from writsim.publish.simulate.order import Order


@click.command("simulate")
@click.argument(
    "configs", metavar="CONFIG...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Where to write the run.")
@shared.config_options
@click.option("--shift", multiple=True, metavar="MOVES", help="Add a what-if: ON:LPC=-3,CPC=+3.")
@click.option("--report", is_flag=True, help="Also write report.html and its charts.")
@click.option("--history", type=shared.FILE, help="Keep the headlines by date in this CSV.")
@click.option("--backfill", metavar="DATE", help="Also put each day from this one in the history.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="NAME",
    help="Also write the tables as xlsx, parquet, json, csv-fr or wide. Repeat for more.",
)
@click.option("--draws", is_flag=True, help="Also write each simulation's seats.")
@click.option("--trace", multiple=True, metavar="RIDING", help="Also write its simulated shares.")
@click.option("--scheduler", metavar="ADDRESS", help="Simulate on this Dask cluster.")
@shared.json_option
@click.option("--quiet", is_flag=True, help="Print only warnings and errors.")
@shared.strict_option
def command(
    configs: tuple[Path, ...],
    out: Path | None,
    history: Path | None,
    backfill: str | None,
    as_json: bool,
    quiet: bool,
    **options: Any,
) -> None:
    """Simulate elections, and write their seats, odds and calls.

    \b
    writsim simulate demo/election.yaml --out out/demo
    """
    problems = Problems()
    order = _order(problems, **options)
    if backfill is not None and not history:
        problems.add("--backfill", "it fills a history. Add --history FILE.")
    if len(configs) == 1:
        _one(configs[0], order, problems, out, history, backfill, as_json=as_json, quiet=quiet)
        return
    if history:
        problems.add("--history", "a history follows one config. Run each on its own.")
    _many(configs, order, problems, out, as_json=as_json, quiet=quiet)


def _order(
    problems: Problems, shift: Sequence[str], formats: Sequence[str], **options: Any
) -> "Order":
    from writsim.config.publishing import parse_shift
    from writsim.publish.simulate.order import Order

    overrides, moves = {}, {}
    keys = {name: options.pop(name) for name in ("settings", "as_of", "seed", "simulations")}
    with problems.carry_on():
        overrides = shared.overrides(**keys)
    try:
        moves = parse_shift(shift)
    except ValueError as error:
        problems.add("--shift", str(error))
    if formats:
        from writsim.publish.formats import chosen_formats

        formats = chosen_formats(formats, problems)
    return Order(overrides, moves, formats, **options)


def _one(
    config: Path,
    order: "Order",
    problems: Problems,
    out: Path | None,
    history: Path | None,
    backfill: str | None,
    *,
    as_json: bool,
    quiet: bool,
) -> None:
    from writsim.config.load import load
    from writsim.publish.simulate.order import make_plan, report_order, write_order

    night = None
    with problems.carry_on():
        job = load(config, order.overrides)
        with problems.carry_on():
            plan = make_plan(job, order)
        if history:
            from writsim.publish.simulate.nightly import plan_night

            night = plan_night(job.config, history, backfill)
    problems.stop_if_any()
    with shared.progress_bar(plan.simulations, "Simulating", quiet=quiet) as progress:
        forecast = plan.run_on(order.scheduler) if order.scheduler else plan.run(progress)
    if night:
        with shared.progress_bar(len(night.days), "Back-filling", quiet=quiet) as progress:
            forecast, rows = night.join(forecast, config, order, progress)
    shared.report_problems(forecast.warnings, () if quiet else forecast.notes, strict=order.strict)
    folder = out or job.output
    write_order(forecast, folder, job.reader.paths + ([history] if history else []), order)
    if night:
        night.record(rows)
    report_order(folder, order)
    if as_json:
        from writsim.publish.headlines import headlines

        shared.print_json(headlines(forecast) | {"output": str(folder)})
    elif not quiet:
        from writsim.publish.headlines import print_headlines

        print_headlines(forecast)
    if not quiet:
        written = [folder, order.report and folder / "report.html", history]
        click.echo(f"\nWrote {', '.join(str(path) for path in written if path)}", err=True)


def _many(
    configs: Sequence[Path],
    order: "Order",
    problems: Problems,
    out: Path | None,
    *,
    as_json: bool,
    quiet: bool,
) -> None:
    from writsim.names import listing
    from writsim.publish.headlines.comparisons import print_comparison
    from writsim.publish.simulate.batch import entries, run_batch, write_comparison

    with problems.carry_on():
        batch = entries(configs, out, order)
    problems.stop_if_any()
    outcomes, folder = [], out or Path("out")
    with shared.progress_bar(len(batch), "Simulating", quiet=quiet) as progress:
        for outcome in run_batch(batch, order):
            outcomes.append(outcome)
            place = outcome.entry.config
            notes = [] if quiet else [f"{place}: {note}" for note in outcome.notes]
            shared.report_problems([f"{place}: {text}" for text in outcome.warnings], notes)
            if outcome.error:
                click.echo(f"Error in {place}: {outcome.error}", err=True)
            progress(1)
    table = write_comparison(outcomes, folder, order)
    if as_json:
        shared.print_json([outcome.summary for outcome in outcomes])
    elif not quiet and len(table):
        print_comparison(table)
    if not quiet and len(table):
        click.echo(f"\nWrote {folder / 'comparison.csv'}, and a folder for each run", err=True)
    if unrun := [outcome.entry.config for outcome in outcomes if outcome.rows is None]:
        failure = InputError if any(outcome.error for outcome in outcomes) else TripwireError
        cause = "failed" if failure is InputError else "stopped by --strict"
        raise failure(f"{len(unrun)} of {len(batch)} configs {cause}: {listing(unrun)}.")
