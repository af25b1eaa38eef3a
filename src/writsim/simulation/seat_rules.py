"""The engine's way through: rules that turn riding winners and votes into a house."""

from collections.abc import Callable, Iterable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from writsim.election import Floats, Ints, Model, PartyList
from writsim.simulation import streams
from writsim.simulation.divisors import fill_house

BYTE = 255  # sums in single bytes are by far the fastest


class SeatRule(Protocol):
    def seats(self, won: Ints, vote: Callable[[], Floats], block: int | None) -> Ints:
        """(party, simulation) seats, from the riding seats won and, on request, the vote.

        `block` keys any lot that the rule draws. It is None for the Seat Projection.
        """

    def house(self, seats: Ints) -> Ints:
        """(simulation,) the size of the house that has these seats."""


class Plurality:
    """Each riding's winner takes all its seats, and there are no others."""

    def __init__(self, model: Model) -> None:
        self._house = int(model.ridings.seats.sum())

    def seats(self, won: Ints, vote: Callable[[], Floats], block: int | None) -> Ints:
        return won

    def house(self, seats: Ints) -> Ints:
        return np.full(seats.shape[1], self._house)


class ListSeats:
    """List seats top up each party's ridings to its share of the house."""

    def __init__(self, model: Model, rules: PartyList) -> None:
        self._rules, self._seed, self._parties = rules, model.seed, model.parties.codes
        # A small party whose draw is clipped to zero still has a list, and so can have overhang.
        self._least = np.where(model.vote > 0, 1e-9, 0)[:, None]

    def seats(self, won: Ints, vote: Callable[[], Floats], block: int | None) -> Ints:
        lots = draw_lots(0 if block is None else self._seed, self._parties, block or 0)
        shares = np.maximum(vote(), self._least)
        return fill_house(self._rules, shares, won, lots[:, : won.shape[1]])

    def house(self, seats: Ints) -> Ints:
        return np.asarray(seats.sum(axis=0))


def draw_lots(seed: int, parties: Iterable[str], block: int) -> Floats:
    """(party, simulation) numbers that put the parties in a random order."""
    keys = streams.stream_keys(seed, "list seats", [""], parties)[0]
    return streams.random_bits(keys, block, streams.BLOCK).astype(float)


class SeatCounter:
    """Adds up the seats of each party's ridings in each region."""

    def __init__(self, model: Model) -> None:
        ridings = model.ridings
        groups: dict[tuple[int, int], list[int]] = {}
        for row, key in enumerate(
            zip(ridings.region_index.tolist(), ridings.seats.tolist(), strict=True)
        ):
            groups.setdefault(key, []).append(row)
        self._groups = [
            (region, np.int32(seats), np.array(rows[start : start + BYTE]))
            for (region, seats), rows in groups.items()
            for start in range(0, len(rows), BYTE)
        ]
        self._regions = len(ridings.region_names)
        self._parties = np.arange(len(model.parties.codes), dtype=np.uint8)[:, None, None]

    def count(self, winners: NDArray[np.uint8]) -> Ints:
        """(region, party, simulation) seats from (riding, simulation) winners."""
        totals = np.zeros((self._regions, len(self._parties), winners.shape[1]), np.int32)
        for region, seats, rows in self._groups:
            won = (winners[rows] == self._parties).view(np.uint8)
            totals[region] += won.sum(axis=1, dtype=np.uint8) * seats
        return totals
