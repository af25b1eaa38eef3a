"""Weigh election-day priors against the polls' forecast of the same shares.

Student's t is a normal whose precision is multiplied by a gamma variable. Summing over a grid of
that variable is exact, even where the polls and the prior flatly disagree.
"""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats
from writsim.polls.trend.assumptions import Prior

LOG_PRECISIONS = np.linspace(-14, 4, 721)


@dataclass(frozen=True)
class Belief:
    """About the shares that the priors speak of, in the priors' order."""

    mean: Floats  # (share,)
    covariance: Floats  # (share, share)
    draws: Floats  # (share, draw)


def weigh_priors(belief: Belief, priors: tuple[Prior, ...], random: np.random.Generator) -> Belief:
    first = 0
    for prior in priors:
        belief = _weigh(belief, prior, slice(first, first + len(prior.areas)), random)
        first += len(prior.areas)
    return belief


def mirrored(half: Floats) -> Floats:
    """(..., pair) to (..., draw): each draw followed by its opposite."""
    return np.stack([half, -half], axis=-1).reshape(*half.shape[:-1], 2 * half.shape[-1])


def _weigh(belief: Belief, prior: Prior, at: slice, random: np.random.Generator) -> Belief:
    # In this basis the prior's scale is the identity, and the forecast's covariance is diagonal.
    whiten = np.linalg.inv(np.linalg.cholesky(prior.scale))
    spreads, rotation = np.linalg.eigh(whiten @ belief.covariance[at, at] @ whiten.T)
    basis = rotation.T @ whiten
    gap = basis @ (prior.mean - belief.mean[at])
    cross = belief.covariance[:, at] @ basis.T

    precisions, log_weights = np.ones(1), np.zeros(1)
    if prior.degrees is not None:
        precisions = np.exp(LOG_PRECISIONS)
        log_weights = prior.degrees / 2 * (LOG_PRECISIONS - precisions)
    gains = 1 / (np.maximum(spreads, 0) + 1 / precisions[:, None])  # (grid, share)
    log_weights = log_weights + (np.log(gains) - gains * gap**2).sum(axis=1) / 2
    weights = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()

    pull = weights @ gains * gap
    scatter = gains * gap - pull
    narrowing = np.diag(weights @ gains) - (scatter.T * weights) @ scatter

    # Each draw moves toward its own noisy copy of the prior (Matheron's rule).
    pairs = belief.draws.shape[1] // 2
    chosen = np.searchsorted(weights.cumsum()[:-1], (random.permutation(pairs) + 0.5) / pairs)
    noise = mirrored(random.standard_normal((len(gap), pairs)) / np.sqrt(precisions[chosen]))
    misses = basis @ (prior.mean[:, None] - belief.draws[at]) + noise
    return Belief(
        belief.mean + cross @ pull,
        belief.covariance - cross @ narrowing @ cross.T,
        belief.draws + cross @ (np.repeat(gains[chosen], 2, axis=0).T * misses),
    )
