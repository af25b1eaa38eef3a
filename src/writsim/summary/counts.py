"""Reducers: each turns a block of draws into whole counts, which add up in any order."""

import numpy as np

from writsim.election import Block, Flags, Floats, Ints, Model
from writsim.summary.ranges import histograms


def most_seats(model: Model) -> int:
    """A bound on the size of the house, overhang included."""
    return int(model.ridings.seats.sum()) + (model.party_list.seats if model.party_list else 0)


def region_offsets(model: Model) -> Ints:
    """Where each region's histogram starts when they are laid end to end, and where all end."""
    return np.concatenate([[0], (model.ridings.region_seats + 1).cumsum()])


def wins(block: Block) -> Ints:
    """(riding, party) simulations won."""
    counts = np.zeros((len(block.winners), len(block.seats)), np.int64)
    seated = block.regional_seats.any(axis=(0, 2))
    # Where a party vote is the only race, its winner takes no seat by winning it.
    for party in np.flatnonzero(seated | ~seated.any()).tolist():
        won = np.packbits(block.winners == party, axis=1)
        counts[:, party] = np.bitwise_count(won).sum(axis=1, dtype=np.uint16)
    return counts


def seats(block: Block, most: int) -> Ints:
    """(party, seats) simulations."""
    return histograms(block.seats, most)


def regional_seats(block: Block, offsets: Ints) -> Ints:
    """(party, region and seats) simulations, laid out by `region_offsets`."""
    places = block.regional_seats.transpose(1, 0, 2) + offsets[:-1, None]
    return histograms(places.reshape(len(places), -1), int(offsets[-1]) - 1)


def sole_leader(values: Ints | Floats) -> Flags:
    """(party, simulation): who has strictly the most."""
    top = values == values.max(axis=0)
    return np.asarray(top & (top.sum(axis=0) == 1))


def outcomes(block: Block) -> Ints:
    """(2, party) majorities and minorities. The simulations left over are ties for most seats."""
    majority = block.seats >= block.majority
    return np.stack([majority.sum(axis=1), (sole_leader(block.seats) & ~majority).sum(axis=1)])


def coalitions(block: Block, members: Ints, most: int) -> Ints:
    """(coalition, seats) simulations, with one last column that counts the majorities."""
    totals = members @ block.seats
    return np.column_stack([histograms(totals, most), (totals >= block.majority).sum(axis=1)])
