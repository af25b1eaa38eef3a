"""What a source of shares hands to the rest of the pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from writsim.election import Floats, Model


@dataclass(frozen=True)
class Step:
    """One stage on the way from the last result to the projection."""

    name: str
    shares: Floats  # (riding, party) once the step is taken
    notes: Mapping[int, str] = field(default_factory=dict)  # by riding index


@dataclass(frozen=True)
class Setup:
    model: Model
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # join the run's tables
    steps: tuple[Step, ...] = ()
