"""A run's part in a history: checked before simulating, and joined to the forecast after."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from writsim.config.schema import Config
from writsim.names import listing
from writsim.pipeline.forecast import Forecast
from writsim.problems import Problems
from writsim.publish.history import COLUMNS, history_rows, history_so_far, merged, record
from writsim.publish.simulate.backfill import days_to_fill, past_rows
from writsim.publish.simulate.order import Order
from writsim.simulation.engine import Progress


@dataclass(frozen=True)
class Night:
    path: Path
    history: pd.DataFrame
    days: Sequence[datetime.date]  # to back-fill

    def join(
        self, forecast: Forecast, source: Path, order: Order, progress: Progress
    ) -> tuple[Forecast, pd.DataFrame]:
        """The forecast with the history so far as its table `past_runs`, and the rows to record."""
        config, history, warnings = forecast.config, self.history, list(forecast.warnings)
        rows = history_rows(forecast)
        if self.days:
            past, theirs = past_rows(source, order, self.days, progress, known=warnings)
            rows, warnings = pd.concat([*past, rows], ignore_index=True), warnings + theirs
        replaced = history.loc[history["as_of"].isin(rows["as_of"]), "name"]
        if others := sorted(set(replaced) - {config.name}):
            warnings.append(
                f"{self.path}: this run replaces rows of {listing(map(repr, others))}. "
                "If that is another forecast, give it a history of its own."
            )
        so_far = merged(history, rows)[list(COLUMNS)]
        tables = {**forecast.tables, "past_runs": so_far[so_far["as_of"] <= str(config.as_of)]}
        return replace(forecast, tables=tables, warnings=tuple(warnings)), rows

    def record(self, rows: pd.DataFrame) -> None:
        record(self.path, rows)


def plan_night(config: Config, path: Path, backfill: str | None) -> Night:
    """Raise whatever would keep this run out of the history, before there is a run to lose."""
    problems, days = Problems(), []
    with problems.carry_on():
        days = [] if backfill is None else days_to_fill(config, backfill)
    with problems.carry_on():
        history = history_so_far(path, list(config.parties))
    if config.only:
        problems.add("--history", "a history follows the whole house, and `only` is a preview.")
    folder = next(folder for folder in path.resolve().parents if folder.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        problems.add(str(path), f"{folder} is not a folder that you can write in. Choose another.")
    problems.stop_if_any()
    return Night(path, history, days)
