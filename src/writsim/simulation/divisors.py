"""Seats in proportion to votes, for many draws at once. Arrays are (party, simulation)."""

import numpy as np

from writsim.election import Flags, Floats, Ints, PartyList

# A party that has n seats bids votes / (n + offset) for its next one.
OFFSETS = {"sainte-lague": 0.5, "dhondt": 1.0}
EQUAL = 1 - 1e-13  # numbers this close differ only by rounding


def highest_averages(votes: Floats, seats: Ints, method: str, lots: Floats) -> Ints:
    """Give each draw's `seats` to the highest bids. Of equal bids, the higher lot wins.

    One rounding awards all but the last few seats, fewer than there are parties, and those are
    awarded one at a time: the jump-and-step method. Each draw needs some votes.
    """
    offset = OFFSETS[method]
    sure = (seats - (1 - offset) * (votes > 0).sum(axis=0)).clip(0) * (1 - 1e-9)
    awarded = np.floor(votes * (sure / votes.sum(axis=0)) + (1 - offset))
    left = seats - awarded.sum(axis=0)
    parties = np.arange(len(votes))[:, None]
    for step in range(int(left.max())):
        bids = votes / (awarded + offset)
        wins = (bids >= bids.max(axis=0) * EQUAL) & (step < left)
        tied = np.flatnonzero(wins.sum(axis=0, dtype=np.int16) > 1)
        wins[:, tied] = parties == np.where(wins[:, tied], lots[:, tied], -np.inf).argmax(axis=0)
        awarded += wins
    return np.asarray(awarded, np.int32)


def qualifies(rules: PartyList, shares: Floats, electorates: Ints) -> Flags:
    """Who shares in the list seats. Where no party would, all do, so that no seat is lost."""
    standing = (shares > 0) & rules.has_list[:, None]
    excused = standing & (electorates >= rules.waiver) & (rules.waiver > 0)
    qualified = rules.passes(shares) | excused
    for fallback in (standing, rules.has_list[:, None]):
        qualified |= fallback & ~qualified.any(axis=0)
    return qualified


def fill_house(rules: PartyList, shares: Floats, electorates: Ints, lots: Floats) -> Ints:
    """Each party's seats in all, from its points of the valid vote and the electorates it won.

    Electorates won by independents, or by parties that do not qualify, come off the seats to be
    shared. A party keeps any electorates past its due: with overhang the house grows by that
    many, and without it the other parties share what is left.
    """
    sharing = qualifies(rules, shares, electorates)
    while True:
        seats = (rules.seats - (electorates * ~sharing).sum(axis=0)).clip(0)
        due = highest_averages(np.maximum(shares, 1e-30) * sharing, seats, rules.method, lots)
        over = sharing & (electorates > due)
        over &= (sharing & ~over).any(axis=0)  # someone must be left to share the rest
        if rules.overhang or not over.any():
            return np.maximum(due, electorates).astype(np.int32)
        sharing &= ~over
