"""Predictors: reasons to move ridings against each other, while their region's vote stays put."""

import numpy as np

from writsim.election import Flags, Floats, Ridings

BATTLEGROUND_MARGIN = 10.0
CENTRING_ROUNDS = 3


def lean(ridings: Ridings, shares: Floats) -> Floats:
    """(riding, party) how far each share is above the party's average in ridings like it.

    Those are the ridings of its region where the party runs. Regions of one riding, such as
    states, are compared with each other.
    """
    lone = ridings.lone_regions
    groups = np.where(lone, len(lone), np.arange(len(lone)))[ridings.region_index]
    totals, voters = np.zeros((2, len(lone) + 1, shares.shape[1]))
    np.add.at(totals, groups, np.nan_to_num(shares) * ridings.voters[:, None])
    np.add.at(voters, groups, ~np.isnan(shares) * ridings.voters[:, None])
    leans: Floats = shares - (totals / np.maximum(voters, 1e-300))[groups]
    return leans


def regional_pull(ridings: Ridings, shares: Floats, before: Floats, after: Floats) -> Floats:
    """A riding's distance from its region, per ten points of the region's vote that changed hands.

    The more voters move, the less of the old pattern is left. With no swing, nothing is pulled.
    """
    churn = np.abs(after - before)[:, :-1].sum(axis=1) / 2
    distance = ridings.regional(shares)[ridings.region_index] - shares
    pull: Floats = distance * churn[ridings.region_index, None] / 10
    return pull


def balanced(ridings: Ridings, shares: Floats, values: Floats, movable: Flags) -> Floats:
    """(riding, party) changes like `values` that leave each riding's and region's total alone."""
    moves = ~np.isnan(shares) & movable
    valued = ~np.isnan(values).all(axis=0)
    # One party's change comes from its rivals, so that its coefficient is in its own points.
    weights = np.where(moves & ~(valued & (valued.sum() == 1)), shares, 0)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    change = np.nan_to_num(lean(ridings, np.where(moves, values, np.nan)))
    for _ in range(CENTRING_ROUNDS):
        change = np.nan_to_num(lean(ridings, np.where(moves, change, np.nan)))
        change -= weights * change.sum(axis=1, keepdims=True)
    return change


def nudged(shares: Floats, change: Floats) -> Floats:
    """The shares after a change, with none negative and each riding's total as it was."""
    moved = (shares + change).clip(0)
    totals = np.maximum(np.nansum(moved, axis=1, keepdims=True), 1e-9)
    kept: Floats = moved * (np.nansum(shares, axis=1, keepdims=True) / totals)
    return kept


def battlegrounds(last: Floats, pooled: Flags) -> Flags:
    """(riding,) those won by under ten points last time."""
    ranked = np.sort(np.pad(np.nan_to_num(last[:, ~pooled]), ((0, 0), (0, 1))), axis=1)
    return np.asarray(ranked[:, -1] - ranked[:, -2] < BATTLEGROUND_MARGIN)
