"""Moving votes between the parties of one riding, with none made or lost."""

import numpy as np

from writsim.election import Floats
from writsim.projection.swing import with_rest


def gain(shares: Floats, party: int, points: float, source: int | None = None) -> Floats:
    """A party gains (or loses) points: from `source` while it has any, then from all the others."""
    full = with_rest(shares)
    others = np.arange(len(full)) != party
    points = min(max(points, -full[party]), full[others].sum())
    full[party] += points
    if source is not None and source != party and not np.isnan(shares[source]):
        taken = min(points, full[source])
        full[source] -= taken
        points -= taken
    if (rest := full[others].sum()) > 0:
        full[others] *= 1 - points / rest
    return np.where(np.isnan(shares) & others[:-1], np.nan, full[:-1].clip(0))


def withdraw(shares: Floats, party: int, transfers: Floats) -> Floats:
    """A party leaves the ballot. (party,) fractions of its vote move, and the rest stays home."""
    full = with_rest(shares)
    runs = ~np.isnan(shares) & (np.arange(len(shares)) != party)
    full[:-1] += full[party] * transfers * runs
    full[party] = 0
    return np.where(runs, 100 * full[:-1] / max(full.sum(), 1e-9), np.nan)


def make_room(shares: Floats, wanted: Floats) -> Floats:
    """Set the (riding, party) shares that `wanted` gives, and scale the others to fit."""
    given = ~np.isnan(wanted)
    wanted = wanted * 100 / np.maximum(np.nansum(wanted, axis=1, keepdims=True), 100)
    room = 100 - np.nansum(wanted, axis=1, keepdims=True)
    held = 100 - np.nansum(np.where(given, shares, 0), axis=1, keepdims=True)
    fitted: Floats = np.where(given, wanted, shares * room / np.maximum(held, 1e-9))
    return fitted
