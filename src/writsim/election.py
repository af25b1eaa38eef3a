"""The frozen values that the stages hand on.

Arrays always hold parties in order of code and ridings in order of id, whatever order the user
gave, so that no number depends on that order. Shares and errors are in percentage points.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from writsim.names import code_key, identity, name_key

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]
Days = NDArray[np.datetime64]

NATIONAL = "national"


@dataclass(frozen=True)
class Parties:
    codes: tuple[str, ...]
    pooled: Flags  # many small candidates counted together, who never win


@dataclass(frozen=True)
class Ridings:
    """The electoral map. Every field has one entry for each riding."""

    ids: Texts
    names: Texts
    regions: Texts
    seats: Ints
    part_of: Ints  # the riding that already counts this one's votes, or -1
    turnout: Floats

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def region_names(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.regions), key=name_key))

    @cached_property
    def region_index(self) -> Ints:
        position = {name: index for index, name in enumerate(self.region_names)}
        return np.array([position[name] for name in self.regions], dtype=np.intp)

    @cached_property
    def voters(self) -> Floats:
        """Each riding's weight in a vote total: none for one that is part of another."""
        return np.where(self.part_of < 0, self.turnout, 0.0)

    @property
    def has_turnout(self) -> bool:
        """A table without turnout gives each riding 1, from which no vote total can be told."""
        return bool((self.turnout != 1).any())

    @cached_property
    def region_voters(self) -> Floats:
        return np.bincount(self.region_index, self.voters).astype(float)

    @cached_property
    def region_seats(self) -> Ints:
        return np.bincount(self.region_index, self.seats).astype(np.intp)

    @cached_property
    def lone_regions(self) -> Flags:
        """(region,) those of one riding, such as a state, whatever parts it has."""
        return np.bincount(self.region_index, self.voters > 0) < 2

    def regional(self, shares: Floats) -> Floats:
        """Sum (riding, party) shares by turnout into (region, party)."""
        totals = np.zeros((len(self.region_names), shares.shape[1]))
        np.add.at(totals, self.region_index, np.nan_to_num(shares) * self.voters[:, None])
        return np.asarray(totals / np.maximum(self.region_voters, 1e-300)[:, None])

    def national(self, shares: Floats) -> Floats:
        """Sum (riding, party) shares by turnout into (party,)."""
        total: Floats = (np.nan_to_num(shares) * self.voters[:, None]).sum(axis=0)
        return np.asarray(total / self.voters.sum())


def settle_leads(leading: Flags, ridings: Ridings, parties: Parties) -> tuple[Ints, Flags]:
    """Each riding's leader among (riding, party) `leading`, and whether a fixed lot chose it."""
    leaders, tied = leading.argmax(axis=1), leading.sum(axis=1) > 1
    for row in np.flatnonzero(tied):
        riding = code_key(ridings.ids[row])
        leaders[row] = min(
            (identity(riding, code_key(parties.codes[party])), party)
            for party in np.flatnonzero(leading[row])
        )[1]
    return leaders, tied


def national_ridings(ids: Sequence[str], names: Sequence[str], seats: int = 1) -> Ridings:
    """A map with one region, NATIONAL, and no turnout."""
    count = len(ids)
    return Ridings(
        ids=np.array(ids, dtype=object),
        names=np.array(names, dtype=object),
        regions=np.full(count, NATIONAL, dtype=object),
        seats=np.full(count, seats),
        part_of=np.full(count, -1),
        turnout=np.ones(count),
    )


def whole_country() -> Ridings:
    """The party vote as a race of its own, which is worth no seat."""
    return national_ridings([NATIONAL], ["Most votes"], seats=0)


@dataclass(frozen=True)
class Results:
    """One election's count, for the parties of a config. What is short of 100 went to others."""

    ridings: Ridings
    shares: Floats  # (riding, party), NaN where the party did not run
    candidates: Texts  # (riding, party), "" where unknown
    incumbents: Flags  # (riding, party)
    winners: Texts  # (riding,) the top row's party, even one that the config does not list


@dataclass(frozen=True)
class Polls:
    """Rows of polls that had ended by the as-of date, as shares of decided voters.

    One poll is the rows that share a pollster and dates: a national row, regional rows, or both.
    """

    pollsters: Texts
    starts: Days
    ends: Days
    sample_sizes: Floats  # of the whole poll, NaN where not given
    areas: Texts  # NATIONAL, a region's name, or a smaller area's
    shares: Floats  # (row, party), NaN where not reported

    def __len__(self) -> int:
        return len(self.pollsters)

    @cached_property
    def midpoints(self) -> Days:
        days: Days = self.starts + (self.ends - self.starts) // 2
        return days


@dataclass(frozen=True)
class Geography:
    """What a poll model knows of the regions. With no baseline, there is one: NATIONAL."""

    regions: tuple[str, ...]
    weights: Floats  # (region,) share of all voters, totalling 1
    last: Floats | None  # (region, party) last election's shares
    runs: Flags  # (region, party)


@dataclass(frozen=True)
class Votes:
    """An estimate of the vote. NaN marks a party that nothing measures: it keeps its last share."""

    regional: Floats  # (region, party)
    national: Floats  # (party,)
    draws: Floats | None = None  # (region, party, draw) joint departures from `regional`


@dataclass(frozen=True)
class Errors:
    """RMSEs. The party axis has one more entry, last, for unnamed others."""

    regional: Floats  # (region, party + 1)
    local: Floats  # (riding, party + 1)
    correlation: Floats  # between regions: one number, or (region, region)
    zero_sum: bool
    vote_draws: Floats | None = None  # (region, party, draw), added to the regional error
    turnout: float = 0.0  # s.d. of a region's turnout, in percent of itself
    unpolled: Floats | None = None  # (region,) a further error of each region's own


@dataclass(frozen=True)
class PartyList:
    """The rules of a house that is filled in proportion to the party vote."""

    seats: int
    method: str  # "sainte-lague" or "dhondt"
    threshold: float
    waiver: int  # electorates that excuse a party from the threshold; 0 for no waiver
    overhang: bool
    has_list: Flags  # (party,) false for independents and pooled parties
    vote: Floats | None = None  # (party,), or None to sum the ridings' simulated shares
    errors: Errors | None = None  # of `vote`, as one riding in one region

    def passes(self, shares: Floats) -> Flags:
        """(party, simulation) whose share is on the threshold or over it."""
        return (shares >= self.threshold - 1e-12) & (shares > 0) & self.has_list[:, None]


@dataclass(frozen=True)
class Chances:
    """Stated win probabilities, in place of shares."""

    probabilities: Floats  # (riding, party), NaN where the party does not run
    correlation: float  # how much of a party's luck the ridings of a region share

    @property
    def unnamed(self) -> Floats:
        """(riding,) the chance, left over, that none of the parties named wins."""
        return np.asarray((1 - np.nansum(self.probabilities, axis=1)).round(9).clip(0))


@dataclass(frozen=True)
class Model:
    """All that decides the draws. A run folder stores it, and so can replay them."""

    parties: Parties
    ridings: Ridings
    errors: Errors
    seed: int
    shares: Floats | None = None  # (riding, party), NaN where the party does not run
    chances: Chances | None = None
    party_list: PartyList | None = None

    @cached_property
    def strengths(self) -> Floats:
        """(riding, party) shares or chances, whichever the model has."""
        strengths = self.chances.probabilities if self.chances else self.shares
        assert strengths is not None
        return strengths

    @cached_property
    def can_win(self) -> Flags:
        return np.asarray(~np.isnan(self.strengths) & ~self.parties.pooled)

    @property
    def has_party_vote(self) -> bool:
        """Whether it has a list vote that is not the sum of its ridings."""
        return self.party_list is not None and self.party_list.vote is not None

    @cached_property
    def vote(self) -> Floats:
        """(party,) the projected national vote. It means nothing where there are only chances."""
        if self.party_list and self.party_list.vote is not None:
            return np.nan_to_num(self.party_list.vote)
        return self.ridings.national(self.strengths)


@dataclass(frozen=True)
class Projection:
    """The election with no error at all: the official call."""

    leaders: Ints  # (riding,) party index; with chances, one past the last for an unnamed leader
    tied: Flags  # (riding,) the lead was shared, and settled by a hash
    seats: Ints  # (party,)


@dataclass(frozen=True)
class Block:
    """A stretch of simulated elections. Every table is a sum over blocks."""

    start: int  # how many simulations came before
    winners: NDArray[np.uint8]  # (riding, simulation) party index, as in Projection.leaders
    regional_seats: Ints  # (region, party, simulation) riding seats
    seats: Ints  # (party, simulation) all seats
    house: Ints  # (simulation,)
    # From riding indices to (riding, party, simulation). With chances, scores that only rank.
    shares: Callable[[Ints], Floats]
    popular_vote: Callable[[], Floats]  # (party, simulation)
    # Every riding's shares, a few ridings at a time and in no set order. The fastest way to all.
    scan: Callable[[], Iterator[tuple[Ints, Floats]]]

    def __len__(self) -> int:
        return int(self.winners.shape[1])

    @property
    def majority(self) -> Ints:
        return self.house // 2 + 1
