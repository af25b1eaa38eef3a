"""What the trend is told besides the polls. Sizes are in points, for a party on 50%."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from writsim.election import Floats


@dataclass(frozen=True)
class Anchor:
    """An election result that the path passes through."""

    date: np.datetime64
    shares: Floats  # (area, party): the regions, then the nation; NaN where unknown


@dataclass(frozen=True)
class Prior:
    """A belief about one party's election-day share in some areas, made without the polls."""

    party: int
    areas: tuple[int, ...]  # a region's index, or the count of regions for the nation
    mean: Floats  # (area,)
    scale: Floats  # (area, area) the normal's covariance, or the t's scale matrix
    degrees: float | None = None  # of Student's t; None for a normal


@dataclass(frozen=True)
class Assumptions:
    """A size left as None is learned from the polls."""

    as_of: np.datetime64
    election_date: np.datetime64 | None = None
    campaign_start: np.datetime64 | None = None
    step: float | None = None
    house_effect: float | None = None
    design_effect: float | None = None
    poll_error: float | None = None
    default_sample: float = 1000.0
    tracker_days: int = 3
    robust: bool = True
    method_changes: Mapping[str, tuple[np.datetime64, ...]] = field(default_factory=dict)
    anchors: tuple[Anchor, ...] = ()
    priors: tuple[Prior, ...] = ()
    shared_error: float = 0.0  # of all polls: a prior is weighed against it too
    pooled: tuple[int, ...] = ()  # parties
    draws: int = 4000
    seed: int = 0

    @property
    def target(self) -> np.datetime64:
        """The day that the estimate is for."""
        return self.as_of if self.election_date is None else self.election_date
