"""Fitting a forecast's sizes and errors to past elections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from writsim.config.past_elections import ErrorsBy, read_past_elections
from writsim.evaluation.fit_errors import delivered, fit_errors, split_misses
from writsim.evaluation.fit_sizes import Design, design, fit_sizes
from writsim.evaluation.replay import Replay, replays, warnings_of
from writsim.inputs.reader import Reader


@dataclass(frozen=True)
class Fit:
    size_table: pd.DataFrame
    errors: dict[str, Any]  # an `errors` block; empty where no election could give one
    for_trend: bool = False

    @property
    def sizes(self) -> dict[str, float]:
        return {
            setting: float(f"{size:.3g}")
            for setting, size in zip(
                self.size_table["setting"], self.size_table["size"], strict=True
            )
        }

    @property
    def settings(self) -> dict[str, Any]:
        """The fit as blocks of a config."""
        blocks: dict[str, Any] = {"errors": dict(self.errors)} if self.errors else {}
        if self.for_trend and "regional" in self.errors:
            blocks["polls"] = {"trend": {"shared_error": blocks["errors"].pop("regional")}}
        for setting, size in self.sizes.items():
            *path, last = setting.split(".")
            block = blocks
            for key in path:
                block = block.setdefault(key, {})
            block[last] = size
        return blocks


@dataclass(frozen=True)
class Calibration:
    fit: Fit
    elections: list[str]
    delivered: pd.DataFrame
    warnings: list[str]


def calibrate(
    path: Path, variant: str | None, errors_by: str | None, overrides: Mapping[str, Any]
) -> Calibration:
    """One fit on every election, for the parties and regions of the last one listed."""
    reader = Reader(path.parent)
    history = read_past_elections(path, reader, [variant] if variant else [], errors_by)
    elections = [replay.eve for replay in replays(history, reader, variant, overrides)]
    found = fit(
        elections, [design(replay) for replay in elections], history.errors_by, elections[-1]
    )
    models = [replay.setup(found.sizes, found.errors).model for replay in elections]
    warnings = warnings_of(elections)
    if found.for_trend and "regional" not in found.errors:
        warnings.append(
            "The trend's own uncertainty covers these elections' misses, so they cannot measure "
            "polls.trend.shared_error. It is left as it was."
        )
    names = [replay.name for replay in elections]
    return Calibration(found, names, delivered(elections, models), warnings)


def fit(
    elections: Sequence[Replay], designs: Sequence[Design | None], by: ErrorsBy, target: Replay
) -> Fit:
    """Sizes first, and then the errors that are left once they are used."""
    sized = Fit(fit_sizes(designs), {})
    splits = [split_misses(replay, replay.setup(sized.sizes).model) for replay in elections]
    return Fit(
        sized.size_table, fit_errors(splits, by, target) if splits else {}, target.uses_trend
    )
