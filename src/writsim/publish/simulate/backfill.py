"""History rows for past dates, each from the polls that had ended by then."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pandas as pd

from writsim.config.load import Job, load
from writsim.config.schema import Config
from writsim.inputs.dates import readings
from writsim.pipeline.forecast import run
from writsim.pipeline.prepare import prepare
from writsim.pipeline.setup import Setup
from writsim.problems import InputError
from writsim.publish.history import history_rows
from writsim.publish.simulate.order import Order
from writsim.publish.simulate.workers import Compute, each
from writsim.simulation.engine import Progress

MOST_DAYS = 2000


@dataclass(frozen=True)
class PastDay:
    day: datetime.date
    rows: pd.DataFrame = field(default_factory=pd.DataFrame)
    warnings: Sequence[str] = ()
    errors: Sequence[str] = ()


def days_to_fill(config: Config, text: str) -> list[datetime.date]:
    """Each day from the one given to the day before the run's own."""
    found, last = set(readings(text).values()), config.as_of
    if len(found) != 1:
        raise InputError(f"--backfill: write the first date as YYYY-MM-DD, not {text!r}.")
    count = (last - (first := found.pop())).days
    if not 0 <= count <= MOST_DAYS:
        why = "after" if count < 0 else f"more than the limit of {MOST_DAYS:,} days before"
        raise InputError(f"--backfill: {first} is {why} the as-of date, {last}. Set --as-of.")
    if not config.polls:
        raise InputError("--backfill: this config has no `polls`, so every date would be the same.")
    return [first + datetime.timedelta(day) for day in range(count)]


def past_rows(
    config: Path,
    order: Order,
    days: Sequence[datetime.date],
    progress: Progress,
    known: Sequence[str],
) -> tuple[list[pd.DataFrame], list[str]]:
    """The days' rows, and their warnings that are not `known`. If any day fails, raise."""
    done = []
    for past in each(partial(_past_day, config=config, order=order), days, order.scheduler):
        done.append(past)
        progress(1)
    if failed := [past for past in done if past.errors]:
        first, last = failed[0], failed[-1]
        raise InputError(
            f"--backfill: {len(failed)} of the days cannot be forecast, the last being {last.day}. "
            "Start after it, or mend what follows.",
            *(f"as of {first.day}: {error}" for error in first.errors),
        )
    warnings = [(past.day, text) for past in done for text in past.warnings if text not in known]
    return [past.rows for past in done], _with_days(warnings)


def _past_day(day: datetime.date, compute: Compute, config: Path, order: Order) -> PastDay:
    try:
        job = load(config, {**order.overrides, "as_of": str(day)})
        setup = replace(prepare(job), tables={}, steps=())
    except InputError as error:
        return PastDay(day, errors=error.problems)
    past: PastDay = compute(partial(_headline, job, setup))
    return past


def _headline(job: Job, setup: Setup) -> PastDay:
    forecast = run(job, setup, threads=1, details=False)
    return PastDay(job.config.as_of, history_rows(forecast), forecast.warnings)


def _with_days(messages: Sequence[tuple[datetime.date, str]]) -> list[str]:
    """Each message once, with the days that gave it."""
    days: dict[str, list[datetime.date]] = {}
    for day, message in messages:
        days.setdefault(message, []).append(day)
    return [
        f"as of {found[0]}{f' to {found[-1]}' if len(found) > 1 else ''}: {message}"
        for message, found in days.items()
    ]
