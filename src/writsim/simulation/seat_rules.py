"""The engine's way through: rules that turn riding winners and votes into a house."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from writsim.election import Floats, Ints, Model

BYTE = 255  # sums in single bytes are by far the fastest


class SeatRule(Protocol):
    def seats(self, won: Ints, vote: Callable[[], Floats], block: int | None) -> Ints:
        """(party, simulation) seats, from the riding seats won and, on request, the vote.

        `block` keys any lot that the rule draws. It is None for the Seat Projection.
        """


class Plurality:
    """Each riding's winner takes all its seats, and there are no others."""

    def seats(self, won: Ints, vote: Callable[[], Floats], block: int | None) -> Ints:
        return won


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
