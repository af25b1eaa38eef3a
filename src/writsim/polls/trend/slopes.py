"""How the marginal likelihood and the posterior mean change with the free numbers.

The gradient is exact, by Fisher's identity. The curvature is the average information of Gilmour,
Thompson and Cullis, which needs only one more solve with the factors in hand.
"""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats
from writsim.polls.trend.design import stacked
from writsim.polls.trend.posterior import Posterior
from writsim.polls.trend.variances import Family

NUDGE = 1e-5


@dataclass(frozen=True)
class Slopes:
    gradient: Floats  # (free,) of the log likelihood
    information: Floats  # (free, free)
    path: Floats  # (date, state, free) of the posterior mean
    effects: Floats  # (house * party, free)


def slopes_at(free: Floats, family: Family, posterior: Posterior) -> Slopes:
    design, here = posterior.design, posterior.variances
    nudged = [family.at(free + nudge, design) for nudge in NUDGE * np.eye(len(free))]

    def relative(name: str) -> Floats:
        """(free, ...) each variance's derivative, as a multiple of itself."""
        value = getattr(here, name)
        change = np.reshape(
            [getattr(one, name) - value for one in nudged], (len(free), *value.shape)
        )
        ratio: Floats = change @ np.linalg.inv(value) if value.ndim == 2 else change / value
        return ratio / NUDGE

    start, step, spans, house, noise = map(relative, ("start", "step", "spans", "house", "noise"))
    path, moves = posterior.path, np.diff(posterior.path, axis=0)
    identity = np.eye(path.shape[1])

    # Each excess is a posterior mean square over its prior's, less what the prior expects.
    start_excess = np.linalg.solve(here.start, posterior.own[0] + np.outer(path[0], path[0]))
    squares = posterior.own[:-1] + posterior.own[1:] - posterior.onward - posterior.onward.mT
    squares += moves[:, :, None] * moves[:, None, :]
    step_precision = np.linalg.inv(here.step)
    step_excess = step_precision @ np.tensordot(1 / here.spans, squares, 1) - len(moves) * identity
    span_excess = np.tensordot(squares, step_precision) / here.spans - len(identity)
    contrasts, noise_excess = _noise_excess(posterior)
    gradient = (
        np.tensordot(start, start_excess - identity)
        + np.tensordot(step, step_excess)
        + spans @ span_excess
        + np.tensordot(house, _house_excess(posterior))
        + noise @ noise_excess
    ) / 2

    pushes = moves @ step.mT + spans[:, :, None] * moves
    path_push = np.moveaxis(np.hstack([(start @ path[0])[:, None], pushes]).cumsum(axis=1), 0, -1)
    effect_push = stacked(np.einsum("fpq,hq->hpf", house, posterior.effects))
    working = design.predict(path_push, effect_push) + contrasts[:, :, None] * noise.T[:, None]
    smoothed = posterior.smooth(working)
    unexplained = (working - design.predict(*smoothed)) * posterior.precisions[:, None, None]
    information = np.tensordot(working, unexplained, axes=([0, 1], [0, 1]))
    return Slopes(
        gradient,
        (information + information.T) / 4,
        path_push - smoothed[0],
        effect_push - smoothed[1],
    )


def _house_excess(posterior: Posterior) -> Floats:
    effects = posterior.effects
    squares = posterior.effects_covariance + np.outer(effects, effects)
    total = np.einsum("gphq,gh->pq", squares.reshape(effects.shape * 2), posterior.house_prior)
    excess: Floats = np.linalg.solve(posterior.variances.house, total)
    return excess - len(effects) * np.eye(len(total))


def _noise_excess(posterior: Posterior) -> tuple[Floats, Floats]:
    """Each row's residuals and excess, leaving out its total.

    Rescaling to decided voters fixes the total, which would pass for a very exact poll.
    """
    design, covariance = posterior.design, posterior.fit_covariance
    totals = design.totals
    along = np.einsum("ip,ip->i", posterior.residuals, totals)
    contrasts = posterior.residuals - along[:, None] * totals
    spread = np.einsum("ipp->i", covariance) - np.einsum("ip,ipq,iq->i", totals, covariance, totals)
    freedom = (design.reported.sum(axis=1) - totals.any(axis=1)) * (1 - design.overlap)
    return contrasts, posterior.precisions * ((contrasts**2).sum(axis=1) + spread) - freedom
