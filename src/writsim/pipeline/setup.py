"""What a source of shares hands to the rest of the pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from writsim.election import Floats, Model, Votes
from writsim.polls.average import Average


@dataclass(frozen=True)
class Step:
    """One stage on the way from the last result to the projection."""

    name: str
    shares: Floats  # (riding, party) once the step is taken
    notes: Mapping[int, str] = field(default_factory=dict)  # by riding index
    setting: str = ""  # the config key that the step's change is in proportion to


@dataclass(frozen=True)
class Setup:
    model: Model
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # join the run's tables
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Estimate:
    """The vote, as the polls or the user give it."""

    votes: Votes
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    shared_rmse: Floats | None = None  # (region, party + 1), in place of errors.regional
    bands: tuple[Floats, Floats] | None = None  # 95% low and high: (region + 1, party), nation last
    drift: float = 0.0  # s.d. of the change still to come before election day
    average: Average | None = None
