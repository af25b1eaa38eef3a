"""The model's variances, as functions of a few free numbers that are standard normal a priori."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from writsim.election import Floats
from writsim.polls.trend.assumptions import Assumptions
from writsim.polls.trend.design import Design, day_number
from writsim.polls.trend.scaling import EVEN_SPLIT

START_SD = 50.0  # the first national shares are all but unknown
ANCHOR_NOISE = 0.02**2 / EVEN_SPLIT
PARTY_STEP_SPREAD = 0.8  # s.d. of each party's log variance around the common one
PARTY_HOUSE_SPREAD = 0.7
CORRELATION_SPREAD = 0.4
# Each size's prior: its median, and the s.d. of its logarithm. All are weak guesses.
SIZES = {
    "step": (0.2, 0.7),
    "campaign_speed": (1.5, 0.5),
    "regional_step": (0.7, 0.6),
    "lean": (3.0, 0.6),
    "house_effect": (1.5, 0.5),
    "design_effect": (0.4, 1.0),  # the excess over 1
    "poll_error": (0.5, 0.6),
    # Multipliers for the parties' total, which moves with "others" and with how polls ask.
    "total_step": (1.0, 0.8),
    "total_lean": (1.0, 0.8),
    "total_house_effect": (1.0, 0.8),
}


@dataclass(frozen=True)
class Variances:
    start: Floats  # (state, state) covariance on the first date
    step: Floats  # (state, state) covariance of one ordinary day's step
    spans: Floats  # (date - 1,) ordinary days from each date to the next
    house: Floats  # (party, party) covariance of a house effect
    noise: Floats  # (row,)


@dataclass(frozen=True)
class Family:
    """Every set of variances that the model may take."""

    assumptions: Assumptions
    parties: int
    weights: Floats  # (region,)
    correlation: Floats  # (region, region)
    first_day: float

    @cached_property
    def learned(self) -> tuple[str, ...]:
        """The sizes that are free. They come first among the free numbers."""
        given, campaign = self.assumptions, self.assumptions.campaign_start
        fixed = {
            "campaign_speed": campaign is None
            or not self.first_day < day_number(campaign) < day_number(given.target),
            "regional_step": len(self.weights) == 1,
            "lean": len(self.weights) == 1,
            "total_step": given.step is not None,
            "total_lean": len(self.weights) == 1,
            "total_house_effect": given.house_effect is not None,
        }
        return tuple(
            name for name in SIZES if not fixed.get(name) and getattr(given, name, None) is None
        )

    @cached_property
    def _ends(self) -> tuple[int, int, int]:
        """Where the free numbers for sizes, for parties' steps and for their house effects end."""
        sizes = len(self.learned)
        steps = sizes + ("step" in self.learned) * self.parties * (self.parties + 1) // 2
        return sizes, steps, steps + ("house_effect" in self.learned) * self.parties

    def __len__(self) -> int:
        return self._ends[-1]

    def sizes(self, free: Floats) -> dict[str, float]:
        sizes = {name: getattr(self.assumptions, name, 1.0) for name in SIZES}
        for name, number in zip(self.learned, free, strict=False):
            median, spread = SIZES[name]
            sizes[name] = float(median * np.exp(spread * number)) + (name == "design_effect")
        return sizes

    def clock(self, free: Floats, days: Floats) -> Floats:
        """Days on a clock that runs faster in the campaign, when opinion moves faster."""
        if self.assumptions.campaign_start is None:
            return days
        campaign = np.maximum(days - day_number(self.assumptions.campaign_start), 0)
        return days + campaign * (self.sizes(free)["campaign_speed"] ** 2 - 1)

    def step(self, free: Floats) -> Floats:
        sizes = self.sizes(free)
        regions = 1 + sizes["regional_step"] ** 2 * self._departures
        parties = _stretched(self._party_steps(free), sizes["total_step"])
        return np.kron(regions, sizes["step"] ** 2 * parties)

    def at(self, free: Floats, design: Design) -> Variances:
        sizes, identity = self.sizes(free), np.eye(self.parties)
        # A region that is most of the nation cannot depart from it, and so sets no scale.
        apart = max(1 - float(self.weights @ self.weights), 1e-12)
        spread = self.weights @ np.diag(self._departures) / apart or 1.0
        leans = sizes["lean"] ** 2 * _stretched(identity, sizes["total_lean"])
        level = np.kron(np.full(self.correlation.shape, START_SD**2), identity)
        by_party = free[self._ends[1] :] if "house_effect" in self.learned else 0
        house = _stretched(
            identity * np.exp(PARTY_HOUSE_SPREAD * by_party), sizes["total_house_effect"]
        )
        noise = sizes["design_effect"] / design.samples + sizes["poll_error"] ** 2 / EVEN_SPLIT
        return Variances(
            start=level + np.kron(self._departures / spread, leans),
            step=self.step(free),
            spans=np.diff(self.clock(free, design.days)),
            house=max(sizes["house_effect"], 1e-3) ** 2 * house,
            noise=np.where(design.readings < 0, ANCHOR_NOISE, noise),
        )

    @property
    def shared_error(self) -> Floats:
        """(state, state) the covariance of the miss that all polls share."""
        return np.kron(self.assumptions.shared_error**2 * self.correlation, np.eye(self.parties))

    @cached_property
    def _departures(self) -> Floats:
        """(region, region) the covariance of regions' moves around the nation's unit move."""
        identity = np.eye(len(self.weights))
        correlation = 0.99 * self.correlation + 0.01 * identity  # invertible even at 1
        centre = identity - self.weights
        national = max(float(self.weights @ correlation @ self.weights), 0.01)
        departures: Floats = centre @ correlation @ centre.T / national
        return departures

    def _party_steps(self, free: Floats) -> Floats:
        """The exponential of a symmetric matrix: always a covariance, in any order of parties."""
        logarithm = np.zeros((self.parties, self.parties))
        if "step" in self.learned:
            rows, columns = np.tril_indices(self.parties)
            spreads = np.where(rows == columns, PARTY_STEP_SPREAD, CORRELATION_SPREAD)
            logarithm[rows, columns] = spreads * free[self._ends[0] : self._ends[1]]
        values, vectors = np.linalg.eigh(logarithm, UPLO="L")
        covariance: Floats = (vectors * np.exp(values)) @ vectors.T
        return covariance


def _stretched(covariance: Floats, factor: float) -> Floats:
    """The covariance, with the s.d. of its total multiplied by `factor`."""
    stretch = np.eye(len(covariance)) + (factor - 1) / len(covariance)
    stretched: Floats = stretch @ covariance @ stretch
    return stretched
