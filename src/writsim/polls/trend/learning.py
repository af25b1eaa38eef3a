"""Learn the variances by Newton's method, and find the wild polls on the way."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints
from writsim.polls.trend.design import Design
from writsim.polls.trend.posterior import Posterior
from writsim.polls.trend.slopes import slopes_at
from writsim.polls.trend.variances import Family

MOST_ITERATIONS = 60
TOLERANCE = 0.2  # distance from the mode, in posterior standard deviations
TRUST_TOLERANCE = 0.05
LONGEST_STEP = 1.5  # in prior standard deviations
WILD = 3.09  # the normal quantile that one honest poll in a thousand passes


@dataclass(frozen=True)
class Learned:
    """A normal (Laplace) approximation to the posterior of the free numbers."""

    mode: Floats  # (free,)
    root: Floats  # (free, free) times its transpose, their covariance
    trust: Floats  # (row,) 1, or less for a wild poll
    iterations: int
    distance: float  # still left to the mode, in posterior standard deviations
    converged: bool


def learn(design: Design, family: Family) -> Learned:
    free: Floats = np.zeros(len(family))
    trust: Floats = np.ones(len(design.dates))
    last_step, pace = np.zeros_like(free), 1.0
    for iteration in range(1, MOST_ITERATIONS + 1):
        posterior = Posterior(design, family.at(free, design), trust)
        slopes = slopes_at(free, family, posterior)
        gradient = slopes.gradient - free
        # On a log scale, a size that the polls press toward zero curves more than its information.
        pressed = np.maximum(-slopes.gradient, 0) * (np.arange(len(free)) < len(family.learned))
        curvature = slopes.information + np.diag(1 + pressed)
        step = np.linalg.solve(curvature, gradient)
        distance = float(np.sqrt(np.abs(gradient @ step)))
        wanted = trust_in_rows(posterior) if family.assumptions.robust else trust
        converged = distance < TOLERANCE and np.abs(wanted - trust).max() < TRUST_TOLERANCE
        if converged or iteration == MOST_ITERATIONS:
            break
        # A step that turns back has overshot: the curvature is only approximate.
        pace = pace * 0.6 if gradient @ last_step < 0 else min(1.0, pace * 1.3)
        last_step = step * min(pace, LONGEST_STEP / np.abs(step).max(initial=1e-9))
        free = free + last_step
        trust = wanted if iteration < 4 else np.sqrt(trust * wanted)
    root = np.linalg.cholesky(np.linalg.inv(curvature))
    return Learned(free, root, trust, iteration, distance, bool(converged))


def trust_in_rows(posterior: Posterior) -> Floats:
    """(row,) 1 for a poll that the others could have predicted, falling fast for one beyond that.

    Each row is judged against the fit without it, so a large wild poll cannot vouch for itself. The
    poll before or after it can: two that miss alike show that opinion has moved.
    """
    design = posterior.design
    polled = design.readings >= 0
    identity = np.eye(design.values.shape[1])
    covariance = posterior.fit_covariance[polled]
    restore = np.linalg.inv(identity - covariance * posterior.precisions[polled, None, None])
    misses = restore @ posterior.residuals[polled, :, None]
    expected = restore @ covariance + posterior.variances.noise[polled, None, None] * identity
    neighbours = _neighbours(design.areas[polled])
    unexplained = misses - (misses[neighbours, :, 0].mT * design.reported[polled, :, None])
    tests = np.concatenate([misses, np.where(neighbours[:, None] < 0, misses, unexplained)], axis=2)
    surprise = (tests * np.linalg.solve(expected, tests)).sum(axis=1).min(axis=1)
    # The chi-squared quantile, by Wilson and Hilferty's cube root.
    cells = design.reported[polled].sum(axis=1)
    limit = cells * (1 - 2 / (9 * cells) + WILD * np.sqrt(2 / (9 * cells))) ** 3
    trust = np.ones(len(polled))
    trust[polled] = (limit / np.maximum(surprise, limit)) ** 3
    return trust


def _neighbours(areas: Ints) -> Ints:
    """(row, 2) the rows before and after each one in its area, or -1 for none."""
    order = np.argsort(areas, kind="stable")
    same = areas[order[:-1]] == areas[order[1:]]
    earlier, later = order[:-1][same], order[1:][same]
    neighbours = np.full((len(areas), 2), -1)
    neighbours[later, 0], neighbours[earlier, 1] = earlier, later
    return neighbours
