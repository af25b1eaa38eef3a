"""Bookmakers' prices as chances of winning, and the power that fits them best."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from writsim.election import Flags, Floats, Ints

LOWEST_PHI, HIGHEST_PHI = 0.1, 10.0


@dataclass(frozen=True)
class Books:
    """Each riding's prices. Arrays have one entry for each runner."""

    ridings: Ints
    implied: Floats  # 1 / (fractional odds + 1)

    @cached_property
    def lone(self) -> Flags:
        """The only price in its riding, which therefore cannot be rescaled."""
        return np.asarray(np.bincount(self.ridings)[self.ridings] == 1)

    @cached_property
    def _prices(self) -> tuple[Floats, Ints]:
        prices, which = np.unique(self.implied[~self.lone].round(12), return_inverse=True)
        return prices.clip(1e-12, 1 - 1e-12), which

    def chances(self, phi: float) -> Floats:
        """implied ** phi, rescaled to total 1 in each riding.

        A lone price gets the mean chance of the runners at that price in full books. Where there
        are none, it is moved as far in log odds as the prices on either side of it.
        """
        powers = self.implied**phi
        chances: Floats = powers / np.bincount(self.ridings, powers)[self.ridings]
        if self.lone.any():
            prices, means = map(_logit, self.by_price(chances))
            lone = _logit(self.implied[self.lone])
            chances[self.lone] = 1 / (1 + np.exp(-lone - np.interp(lone, prices, means - prices)))
        return chances

    def by_price(self, values: Floats) -> tuple[Floats, Floats]:
        """Each price in the full books, as implied, and the mean of its runners' values."""
        prices, which = self._prices
        return prices, np.bincount(which, values[~self.lone]) / self.runners_by_price

    @cached_property
    def runners_by_price(self) -> Ints:
        return np.bincount(self._prices[1])


def losses(ridings: Ints, chances: Floats, won: Flags) -> tuple[float, float]:
    """Brier score and log loss, each a mean over ridings. "None of these" is an outcome too."""
    places = np.unique(ridings, return_inverse=True)[1]
    rest = (1 - np.bincount(places, chances)).clip(0)
    rest_won = np.bincount(places, won) == 0
    brier = ((chances - won) ** 2).sum() + ((rest - rest_won) ** 2).sum()
    log_loss = -np.log(np.concatenate([chances[won], rest[rest_won]]).clip(1e-300)).sum()
    return float(brier / len(rest)), float(log_loss / len(rest))


def best_phi(loss: Callable[[float], float]) -> float:
    """The power with the least loss, to 0.001. Finer and finer grids suit a loss with corners."""
    low, high = LOWEST_PHI, HIGHEST_PHI
    for _ in range(3):
        grid = np.geomspace(low, high, 61)
        best = int(np.argmin([loss(phi) for phi in grid.tolist()]))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    return round(float(grid[best]), 3)


def _logit(chances: Floats) -> Floats:
    inside = chances.clip(1e-15, 1 - 1e-15)
    return np.asarray(np.log(inside / (1 - inside)))
