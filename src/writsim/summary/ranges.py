"""Histograms of seats, and the whole-seat figures read from them."""

import numpy as np

from writsim.election import Ints


def histograms(values: Ints, most: int) -> Ints:
    """(series, most + 1) counts of each whole number in (series, simulation) values."""
    offsets = np.arange(len(values))[:, None] * (most + 1)
    counts = np.bincount((values + offsets).ravel(), minlength=len(values) * (most + 1))
    return counts.reshape(len(values), most + 1)


def quantile(histogram: Ints, per_thousand: int) -> Ints:
    """Along the last axis, the first value at which the running count reaches that share."""
    running = histogram.cumsum(axis=-1, dtype=np.int64)
    return np.asarray((running * 1000 >= running[..., -1:] * per_thousand).argmax(axis=-1))


def central_range(histogram: Ints) -> dict[str, Ints]:
    """The median and the central 95%."""
    levels = {"median": 500, "low": 25, "high": 975}
    return {name: quantile(histogram, level) for name, level in levels.items()}
