"""Scoring rules. Lower is better in each."""

import numpy as np

from writsim.election import Floats, Ints

LOG_LOSS_FLOOR = 1e-4  # half a win in 5,000 simulations


def brier(probabilities: Floats, winners: Ints) -> Floats:
    """(riding,) the sum over parties of (probability − won)², from 0 to 2 (Brier, 1950).

    `probabilities` is (riding, party), and `winners` is (riding,) party indices.
    """
    won = winners[:, None] == np.arange(probabilities.shape[1])
    return np.asarray(((probabilities - won) ** 2).sum(axis=1))


def log_loss(probabilities: Floats, winners: Ints, floor: float = LOG_LOSS_FLOOR) -> Floats:
    """(riding,) −ln of the winner's probability, or of `floor` if that is more (Good, 1952)."""
    return np.asarray(np.log(1 / probabilities[np.arange(len(winners)), winners].clip(floor, 1)))


def crps(seats: Ints, probabilities: Floats, actual: int) -> float:
    """The sum over whole numbers k of (P(seats ≤ k) − [actual ≤ k])², in seats (Epstein, 1969).

    For a forecast that is certain of one total, this is how far off it was.
    """
    below = np.bincount(seats, probabilities, actual + 1).cumsum()
    return float(((below - (np.arange(len(below)) >= actual)) ** 2).sum())


def rmse(errors: Floats) -> float:
    """Around zero, so that a bias counts: misses of 4, 5 and 6 give 5.07."""
    return float(np.sqrt(np.mean(np.square(errors))))


def correlation(forecast: Floats, actual: Floats) -> float:
    """Pearson's, or NaN where either side never varies."""
    if min(np.ptp(forecast), np.ptp(actual)) < 1e-9:
        return np.nan
    return float(np.corrcoef(forecast, actual)[0, 1])


def firm_ratings(errors: Floats) -> Floats:
    """1 for no error, 0.5 for the median firm's, and 0 for twice that or more."""
    return np.asarray((1 - errors / max(2 * float(np.median(errors)), 1e-9)).clip(0, 1))
