"""Last election's shares, as they would have been with this election's parties on the ballot."""

from collections.abc import Mapping

import numpy as np

from writsim.election import Flags, Floats, Ridings
from writsim.projection.moves import make_room

CONTESTS_REGION = 0.5  # of its ridings: a party that ran in this many is taken to run in all
SURGE = 2.0  # and so is one whose vote is this many times what it was
HEARTLAND = 10.0  # a partial slate with this mean share is a regional party's


def partial_slates(ridings: Ridings, runs: Flags) -> Flags:
    """(party,) those that contest no region as a whole."""
    return np.asarray((ridings.regional(runs.astype(float)) < CONTESTS_REGION).all(axis=0))


def scattered(ridings: Ridings, runs: Flags, last: Floats) -> Flags:
    """(party,) those with candidates here and there, and no heartland of their own last time."""
    ran = ~np.isnan(last)
    strong = ridings.national(last) > HEARTLAND * ridings.national(ran.astype(float))
    return partial_slates(ridings, runs) & ~(strong & partial_slates(ridings, ran))


def expected_ballot(ridings: Ridings, last: Floats, before: Floats, after: Floats) -> Flags:
    """(riding, party) who will run, when no table says. `before` and `after` are by region."""
    ran = ~np.isnan(last)
    whole = (ridings.regional(ran.astype(float)) >= CONTESTS_REGION) | (after > SURGE * before + 1)
    return np.asarray(ran | whole[ridings.region_index])


def with_newcomers(ridings: Ridings, last: Floats, runs: Flags, like: Mapping[int, int]) -> Floats:
    """Give a party that skipped a riding its average where it did run in the region.

    A party with no past in the region starts on zero, or, if it is `like` another, on a trace of
    that party's vote, which sets its pattern and not its size.
    """
    ran = ridings.regional((~np.isnan(last)).astype(float))
    typical = (ridings.regional(last) / np.maximum(ran, 1e-9))[ridings.region_index]
    for party, model in like.items():
        new = ran[ridings.region_index, party] == 0
        typical[new, party] = 1e-6 * np.nan_to_num(last[new, model])
    return make_room(last, np.where(runs & np.isnan(last), typical, np.nan))
