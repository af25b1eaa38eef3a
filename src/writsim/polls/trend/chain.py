"""A random walk's posterior precision is block tridiagonal. This factors it in linear time."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats


@dataclass(frozen=True)
class Chain:
    """Given the next date's state, a state has covariance `spreads` and follows it by `gains`."""

    spreads: Floats  # (date, state, state)
    gains: Floats  # (date - 1, state, state)

    @classmethod
    def factor(cls, information: Floats, start: Floats, step: Floats, spans: Floats) -> "Chain":
        """`information` (date, state, state) is the precision that each date's data add."""
        spreads = np.empty_like(information)
        gains = np.empty_like(information[1:])
        step_precision = np.linalg.inv(step)
        carried = np.linalg.inv(start)
        for date, span in enumerate(spans):
            link = step_precision / span
            spreads[date] = np.linalg.inv(carried + information[date] + link)
            gains[date] = spreads[date] @ link
            carried = link - link @ gains[date]
        spreads[-1] = np.linalg.inv(carried + information[-1])
        return cls(spreads, gains)

    def solve(self, right: Floats) -> Floats:
        """Multiply (date, state, case) by the inverse of the precision, in place."""
        for date, gain in enumerate(self.gains):
            right[date + 1] += gain.T @ right[date]
        right[-1] = self.spreads[-1] @ right[-1]
        for date in reversed(range(len(self.gains))):
            right[date] = self.spreads[date] @ right[date] + self.gains[date] @ right[date + 1]
        return right

    def covariances(self) -> tuple[Floats, Floats]:
        """Each date's covariance, and its covariance with the next date."""
        own, onward = self.spreads.copy(), np.empty_like(self.gains)
        for date in reversed(range(len(self.gains))):
            onward[date] = self.gains[date] @ own[date + 1]
            own[date] += onward[date] @ self.gains[date].T
        return own, onward
