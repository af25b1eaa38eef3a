"""What `simulate` was asked for, checked in full before any work, and carried out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from writsim.config.load import Job
from writsim.config.publishing import Shift
from writsim.election import Model
from writsim.pipeline.draws import seat_draws, share_draws
from writsim.pipeline.finding import find_riding
from writsim.pipeline.forecast import Forecast, run
from writsim.pipeline.prepare import prepare
from writsim.pipeline.second_look import prepare_despite_faults
from writsim.pipeline.setup import Setup
from writsim.problems import InputError, Problems
from writsim.publish.csv_text import write_csv
from writsim.publish.run_folder import write_run
from writsim.publish.safe_write import Writer
from writsim.simulation.engine import Progress

if TYPE_CHECKING:
    from writsim.pipeline.scenarios import WhatIf

# Each feature is imported where it is asked for, to keep it off the plain path.


@dataclass(frozen=True)
class Order:
    """The options that apply to every config."""

    overrides: Mapping[str, Any]
    shift: Shift
    formats: Sequence[str]
    draws: bool
    trace: Sequence[str]
    report: bool
    strict: bool
    scheduler: str | None


@dataclass(frozen=True)
class Plan:
    """All that a simulation needs, with no file left to read."""

    job: Job
    setup: Setup
    what_ifs: Sequence["WhatIf"]

    @property
    def simulations(self) -> int:
        return self.job.config.simulations * (1 + len(self.what_ifs))

    def run(self, progress: Progress | None = None, threads: int | None = None) -> Forecast:
        if not self.what_ifs:
            return run(self.job, self.setup, progress, threads=threads)
        from writsim.pipeline.scenarios import run_with_scenarios

        return run_with_scenarios(
            self.job, self.setup, progress, threads=threads, what_ifs=self.what_ifs
        )

    def run_on(self, scheduler: str) -> Forecast:
        from writsim.publish.simulate.workers import cluster

        with cluster(scheduler) as (_, compute):
            forecast: Forecast = compute(self.run)
        return forecast


def make_plan(job: Job, order: Order) -> Plan:
    """Read a config's files. Raise every problem in them and in the order."""
    names_places = order.shift or order.trace or job.config.scenarios
    setup = prepare_despite_faults(job) if names_places else prepare(job)
    model, what_ifs = setup.model if setup else None, []
    if order.shift or job.config.scenarios:
        from writsim.pipeline.scenarios import plan_what_ifs

        what_ifs = plan_what_ifs(job, model, order.shift)
    if model and order.trace:
        _check_trace(model, order.trace, job.problems)
    job.problems.stop_if_any()
    assert setup is not None
    return Plan(job, setup, what_ifs)


def write_order(forecast: Forecast, folder: Path, inputs: Sequence[Path], order: Order) -> None:
    """Write the run, with the draws and formats that were asked for."""
    extras: dict[str, Writer] = {}
    if order.draws:
        extras["seat_draws.csv"] = partial(write_csv, seat_draws(forecast))
    if order.trace:
        extras["share_draws.csv"] = partial(write_csv, share_draws(forecast, order.trace))
    if order.formats:
        from writsim.publish.formats import format_files

        extras |= format_files(forecast.tables, order.formats)
    write_run(forecast, folder, inputs, extras)


def report_order(folder: Path, order: Order) -> None:
    """Write the report, if it was asked for."""
    if order.report:
        from writsim.publish.report import write_report

        write_report(folder)


def _check_trace(model: Model, ridings: Sequence[str], problems: Problems) -> None:
    if model.shares is None:
        problems.add("--trace", "this forecast has odds for its ridings, and no shares to trace.")
    for riding in ridings:
        try:
            find_riding(model.ridings, riding)
        except InputError as error:
            problems.add("--trace", str(error))
