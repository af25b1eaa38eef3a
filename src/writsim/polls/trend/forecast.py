"""The daily path up to the target day, and joint draws for that day."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats
from writsim.names import identity
from writsim.polls.trend.design import day_number
from writsim.polls.trend.learning import Learned
from writsim.polls.trend.path import Calendar, daily_variance, projected
from writsim.polls.trend.posterior import Posterior
from writsim.polls.trend.priors import Belief, mirrored, weigh_priors
from writsim.polls.trend.scaling import Scaling, square_root
from writsim.polls.trend.variances import Family

FUTURES = 50  # sets of variances drawn for the days after the last poll


@dataclass(frozen=True)
class Forecast:
    days: Floats  # (day,) since 1970, from the first poll or anchor to the target
    mean: Floats  # (day, area, party)
    variance: Floats  # (day, area, party)
    departures: Floats  # (area, party, draw) from the last day's mean


def forecast(
    posterior: Posterior, shifts: Floats, learned: Learned, family: Family, scaling: Scaling
) -> Forecast:
    """`shifts` (date, state, free) is how the mean moves for one s.d. in each free number."""
    assumptions, dates = family.assumptions, posterior.design.days
    random = np.random.default_rng(identity(assumptions.seed, "trend"))
    days = np.arange(dates[0], day_number(assumptions.target) + 1)
    calendar = Calendar.of(family.clock(learned.mode, days), family.clock(learned.mode, dates))
    loadings = scaling.loadings.reshape(scaling.base.size, -1)

    doubts = mirrored(random.standard_normal((len(family), FUTURES // 2)))
    futures = learned.mode + (learned.root @ doubts).T
    steps = np.array([family.step(free) for free in futures])
    ahead = np.array([family.clock(free, np.maximum(days, dates[-1])) for free in futures])
    ahead = (ahead - ahead[:, :1]).T  # (day, future) ordinary days since the last poll

    mean = scaling.base.ravel() + calendar.between(posterior.path @ loadings.T)
    variance = daily_variance(calendar, posterior, loadings, shifts)
    variance += ahead @ projected(loadings, steps) / FUTURES
    last = posterior.own[-1] + shifts[-1] @ shifts[-1].T
    roots = np.linalg.cholesky(last + ahead[-1, :, None, None] * steps)
    normals = _standard_normals(random, len(last), -(-assumptions.draws // 2))
    half = np.empty_like(normals)
    for future, root in enumerate(roots):
        half[:, future::FUTURES] = root @ normals[:, future::FUTURES]
    departures = loadings @ mirrored(half)

    if priors := assumptions.priors:
        parties = scaling.base.shape[1]
        at = [area * parties + prior.party for prior in priors for area in prior.areas]
        with_last = posterior.covariance_with_last(loadings[at])
        with_last += shifts @ (loadings[at] @ shifts[-1]).T
        # (day, output, share) the covariance of every share with those that the priors speak of
        cross = calendar.between(loadings @ with_last)
        cross += np.tensordot(ahead, loadings @ (steps @ loadings[at].T), 1) / FUTURES
        # A prior is about the result, which the polls miss by their shared error as well.
        shared = loadings @ (family.shared_error @ loadings[at].T)
        misses = square_root(shared[at]) @ mirrored(
            random.standard_normal((len(at), half.shape[1]))
        )
        results = mean[-1, at, None] + departures[at] + misses
        before = Belief(mean[-1, at], cross[-1, at] + shared[at], results)
        after = weigh_priors(before, priors, random)
        precision = np.linalg.pinv(before.covariance, rtol=1e-10, hermitian=True)
        follow, pull = cross @ precision, precision @ (after.mean - before.mean)
        # The miss is in no poll, so its part of the pull is phased in after the as-of date.
        phase = np.interp(
            days, [min(day_number(assumptions.as_of), days[-1] - 1), days[-1]], [0, 1]
        )
        mean = mean + cross @ pull + np.outer(phase, shared @ pull)
        variance += ((follow @ (after.covariance - before.covariance)) * follow).sum(axis=2)
        moves = after.draws - before.draws - (after.mean - before.mean)[:, None]
        departures = departures + follow[-1] @ moves

    shape = scaling.base.shape
    variance = np.maximum(variance, 0).reshape(-1, *shape)
    return Forecast(days, mean.reshape(-1, *shape), variance, departures.reshape(*shape, -1))


def _standard_normals(random: np.random.Generator, size: int, count: int) -> Floats:
    """(size, count), with exactly the identity as their mean square where there are enough."""
    normals = random.standard_normal((size, count))
    if count < 2 * size:
        return normals
    return np.linalg.solve(np.linalg.cholesky(normals @ normals.T / count), normals)
