"""Values that describe who is running, and what is special about a race."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from writsim.election import Flags, Floats

# Kinds of special case, in the order that they are applied.
KINDS = (
    "independent", "retiring", "defeated", "personal_vote", "incumbent", "floor_crosser", "leader",
    "leader_exit", "star", "shift", "withdrawn",
)  # fmt: skip
LOSSES = ("retiring", "defeated", "leader_exit")


@dataclass(frozen=True)
class Ballot:
    runs: Flags  # (riding, party)
    candidates: Mapping[tuple[int, int], Sequence[str]]  # by riding and party
    incumbents: Floats  # (riding, party) 1 or 0, and NaN where the table does not say


@dataclass(frozen=True)
class Case:
    """A reason to move one party's share in one riding."""

    kind: str
    riding: int
    party: int
    source: int | None = None  # the party that the votes come from; None for all the others
    points: float | None = None  # None for the kind's default size
    note: str = ""
    scale: float = 1.0  # what the default size is multiplied by


@dataclass(frozen=True)
class ByElection:
    riding: int
    date: datetime.date
    shares: Floats  # (party,)
    region_then: Floats | None  # (party,) the region's vote on that date, where the user gives it
    note: str
    where: str  # its file and line
