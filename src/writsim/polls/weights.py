"""What a poll weighs, by The Writ's published method."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Flags, Floats, Ints


@dataclass(frozen=True)
class Weighting:
    full_weight_days: float
    daily_decay: float
    sample_weight: float
    sample_cap: float
    rating_weight: float

    def quality(self, sample_sizes: Floats, ratings: Floats) -> Floats:
        """By default, 0.70 + 0.25 × min(n, 1500) / 1500 + 0.05 × rating."""
        size = np.minimum(sample_sizes, self.sample_cap) / self.sample_cap
        floor = 1 - self.sample_weight - self.rating_weight
        quality: Floats = floor + self.sample_weight * size + self.rating_weight * ratings
        return quality

    def log_decay(self, ages: Ints) -> Floats:
        """As a logarithm, since years of daily decay are smaller than any float."""
        decay: Floats = np.maximum(ages - self.full_weight_days, 0) * np.log1p(-self.daily_decay)
        return decay


def firm_weights(log_weights: Floats, firms: Ints, reported: Flags) -> tuple[Floats, Floats]:
    """(row, party) shares of the weight, and the (party,) log of its total. A firm counts once.

    Its polls together weigh what its heaviest would alone. A blank has no weight.
    """
    logs = np.where(reported, log_weights[:, None], -np.inf)
    top = np.nan_to_num(logs.max(axis=0), neginf=0)
    weights = np.exp(logs - top)
    order = np.argsort(firms, kind="stable")
    _, firsts, counts = np.unique(firms[order], return_index=True, return_counts=True)
    heaviest = np.maximum.reduceat(weights[order], firsts)
    together = np.add.reduceat(weights[order], firsts)
    weights[order] *= np.repeat(heaviest / np.maximum(together, 1e-300), counts, axis=0)
    total = np.maximum(heaviest.sum(axis=0), 1e-300)
    return weights / total, np.where(reported.any(axis=0), top + np.log(total), -np.inf)


def weighted_mean(values: Floats, weights: Floats) -> Floats:
    """(party,) means of (row, party) values, NaN where nothing has weight."""
    return np.where(weights.any(axis=0), np.nansum(values * weights, axis=0), np.nan)
