"""A run's part in a history: checked before simulating, and recorded once the run is written."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from writsim.config.load import Job
from writsim.names import listing
from writsim.pipeline.forecast import Forecast
from writsim.publish.history import COLUMNS, history_rows, history_so_far, merged, record
from writsim.publish.order import Order
from writsim.simulation.engine import Progress


@dataclass
class Nightly:
    path: Path
    backfill: str | None = None
    days: Sequence[datetime.date] = ()  # to back-fill
    history: pd.DataFrame = field(default_factory=pd.DataFrame)
    rows: pd.DataFrame = field(default_factory=pd.DataFrame)

    def check(self, job: Job) -> None:
        if self.backfill is not None:
            from writsim.publish.backfill import days_to_fill

            with job.problems.carry_on():
                self.days = days_to_fill(job, self.backfill)
        self.history = history_so_far(self.path, list(job.config.parties))

    def join(
        self,
        forecast: Forecast,
        path: Path,
        order: Order,
        scheduler: str | None,
        progress: Progress,
    ) -> Forecast:
        """Back-fill, and give the forecast the history up to its date as the table `past_runs`."""
        config, history, warnings = forecast.config, self.history, list(forecast.warnings)
        self.rows = history_rows(forecast)
        if self.days:
            from writsim.publish.backfill import past_rows

            past, theirs = past_rows(path, order, self.days, scheduler, progress, known=warnings)
            self.rows = pd.concat([past, self.rows], ignore_index=True)
            warnings += theirs
        replaced = history.loc[history["as_of"].isin(self.rows["as_of"]), "name"]
        if others := sorted(set(replaced) - {config.name}):
            warnings.append(
                f"{self.path}: this run replaces rows of {listing(map(repr, others))}. "
                "If that is another forecast, give it a history of its own."
            )
        so_far = merged(history, self.rows)[list(COLUMNS)]
        tables = {**forecast.tables, "past_runs": so_far[so_far["as_of"] <= str(config.as_of)]}
        return replace(forecast, tables=tables, warnings=tuple(warnings))

    def record(self) -> None:
        record(self.path, self.rows)
