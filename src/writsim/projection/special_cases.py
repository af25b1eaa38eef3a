"""Special cases: found from the ballot, or given by the user, and applied to a riding's shares."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from writsim.ballot import KINDS, Ballot, Case
from writsim.election import Flags, Floats, Parties, Results
from writsim.names import name_key
from writsim.projection import moves

ENTRIES = ("independent", "withdrawn")  # the kinds that need no candidate to be there already
OPEN_SEAT = "no sitting member is running"  # where the baseline names no one, as on a new map
FRINGE_SHARE = 1.0  # what an independent gets when nothing is known of them


def apply_case(shares: Floats, case: Case, size: float, transfers: Floats) -> Floats:
    """One riding's (party,) shares after a case. `transfers` is (from party, to party)."""
    if case.kind == "withdrawn":
        return moves.withdraw(shares, case.party, transfers[case.party])
    points = size * case.scale if case.points is None else case.points
    if case.kind == "independent":  # its size is the share itself
        points -= float(np.nan_to_num(shares[case.party]))
    return moves.gain(shares, case.party, points, case.source)


def same_person(one: str, other: str) -> bool:
    """Names match if their words do, in any order, give or take a middle name or a short form."""
    if one == other or not (one and other):
        return bool(one and other)
    first, second = _words(one), _words(other)
    shared = first & second
    if len(shared) > 1 and shared in (first, second):
        return True
    surnames = {name_key(name.split()[-1]) for name in (one, other)}
    return bool(shared) and (
        name_key(one) == name_key(other)
        or (
            surnames <= shared
            and any(
                a[:3] == b[:3] or difflib.SequenceMatcher(None, a, b).ratio() > 0.7
                for a in first - shared
                for b in second - shared
            )
        )
    )


def shortens(short: str, full: str) -> bool:
    """Whether a name is another cut down to initials or a surname, such as `J. Doe` or `Doe`."""
    own, others = ([name_key(w) for w in re.findall(r"[^\s.,]+", name)] for name in (short, full))
    words, initials = {word for word in own if len(word) > 1}, [w for w in own if len(w) == 1]
    rest = {word[0] for word in others if word not in words}
    return bool(words) and words <= set(others) and (not initials or initials[0] in rest)


def _words(name: str) -> set[str]:
    return {name_key(word) for word in name.split() if len(word) > 2}


def cases_from_ballot(
    baseline: Results, ballot: Ballot, parties: Parties, independents: Flags
) -> list[Case]:
    """Incumbency, changes of party and independents, from the names and flags on both ballots."""
    holders = [parties.codes.index(w) if w in parties.codes else None for w in baseline.winners]
    elected = {
        (holder, name_key(names[holder]))
        for holder, names in zip(holders, baseline.candidates, strict=True)
        if holder is not None and names[holder]
    }
    return [
        case
        for riding, holder in enumerate(holders)
        for case in _riding_cases(riding, holder, baseline, ballot, parties, independents, elected)
    ]


def _riding_cases(
    riding: int,
    holder: int | None,
    baseline: Results,
    ballot: Ballot,
    parties: Parties,
    independents: Flags,
    elected: set[tuple[int, str]],
) -> list[Case]:
    past = baseline.candidates[riding]
    running = np.flatnonzero(ballot.runs[riding] & ~parties.pooled).tolist()
    names = {party: ballot.candidates.get((riding, party), ()) for party in running}

    def returns(party: int, was: int | None) -> bool:
        # A surname alone is enough within a party, but not to tell a change of party.
        return was is not None and any(
            same_person(past[was], name)
            or (was == party and (shortens(name, past[was]) or shortens(past[was], name)))
            for name in names[party]
        )

    flags = ballot.incumbents[riding]
    sitting = [party for party in running if flags[party] == 1 or returns(party, holder)]
    cases = []
    for party in running:
        who = names[party][0] if len(names[party]) == 1 else ""
        was_sitting, had = baseline.incumbents[riding, party], baseline.shares[riding, party]
        known = bool(past[party] and names[party])
        if independents[party]:
            if party in sitting and party != holder:
                cases.append(Case("independent", riding, party, holder, note=who))
            elif known and not returns(party, party) and had > FRINGE_SHARE:
                note = f"{past[party]} is not running again"
                cases.append(Case("independent", riding, party, None, FRINGE_SHARE, note))
        elif party in sitting:
            if party != holder:
                if (party, name_key(who)) not in elected:  # or they have only changed ridings
                    cases.append(Case("floor_crosser", riding, party, note=who))
            elif not was_sitting and baseline.incumbents.any():
                cases.append(Case("incumbent", riding, party, note=who))
        elif party == holder:
            if flags[party] == 0 or known:
                cases.append(Case("retiring", riding, party, note=past[party] or OPEN_SEAT))
        elif was_sitting and known and not returns(party, party):
            cases.append(Case("defeated", riding, party, note=past[party]))
        elif known and not returns(party, party):
            cases.append(Case("personal_vote", riding, party, note=f"{past[party]} is gone"))
    return cases


def absences(shares: Floats, runs: Flags, given: Sequence[Case]) -> list[Case]:
    """A case for each party that has votes in a riding but no candidate, and no case given."""
    named = {(case.riding, case.party) for case in given if case.kind == "independent"}
    return [
        Case("withdrawn", riding, party, note="no candidate")
        for riding, party in np.argwhere(~np.isnan(shares) & ~runs).tolist()
        if (riding, party) not in named
    ]


def merge_cases(
    found: Sequence[Case], given: Sequence[Case], leans: Floats, transfers: Floats
) -> list[Case]:
    """All cases, in order. The user's replaces a found one of its kind for the same party.

    A candidate who leaves also takes a personal vote: part of the party's `leans`, its lead over
    its regional average. A size that the user gives is the whole loss, and an open seat on a
    new map has had no one candidate to lose. An independent who withdraws gives the votes back,
    unless `transfers` says where they go.
    """
    own = {(case.kind, case.riding, case.party) for case in given}
    cases = [*(c for c in found if (c.kind, c.riding, c.party) not in own), *given]
    gone = {
        ("independent", case.riding, case.party)
        for case in given
        if case.kind == "withdrawn" and not transfers[case.party].any()
    }
    cases = [case for case in cases if (case.kind, case.riding, case.party) not in gone]
    leaving = {
        (case.riding, case.party): case
        for case in cases
        if case.kind in ("retiring", "defeated", "personal_vote") and case.note != OPEN_SEAT
    }
    cases = [case for case in cases if case.kind != "personal_vote"] + [
        replace(case, kind="personal_vote", source=None, scale=float(leans[cell]))
        for cell, case in leaving.items()
        if case.points is None and leans[cell] > 0
    ]
    return sorted(cases, key=lambda case: (KINDS.index(case.kind), case.points is None))
