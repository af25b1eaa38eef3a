"""Moving points between parties, for a what-if."""

import numpy as np

from writsim.election import Floats


def shifted(shares: Floats, points: Floats) -> Floats:
    """(riding, party) shares, moved by (riding, party) points. NaN points name no move.

    A named party moves by its points, but not below zero, and not where it has no candidate.
    Everyone else, unnamed others included, makes up the balance in proportion to their shares.
    Where they have too little to give, the gains are cut back to what there is.
    """
    named = ~np.isnan(points) & ~np.isnan(shares)
    before = np.nan_to_num(shares)
    moves = np.maximum(np.where(named, points, 0), -before)
    gains, losses = moves.clip(min=0), moves.clip(max=0)
    rest = _total(np.where(named, 0, before)) + (100 - _total(before)).round(9).clip(min=0)
    gains *= _ratio(np.minimum(_total(gains), rest - _total(losses)), _total(gains))
    taken = _ratio(_total(gains + losses), rest).clip(max=1)
    return np.asarray(shares + np.where(named, gains + losses, -taken * before))


def _total(shares: Floats) -> Floats:
    return np.asarray(shares.sum(axis=-1, keepdims=True))


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.asarray(np.divide(part, whole, out=np.zeros_like(part), where=whole > 1e-12))
