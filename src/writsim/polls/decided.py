"""Taking the undecided out of a poll."""

from collections.abc import Callable

import numpy as np

from writsim.election import NATIONAL, Floats, Geography, Ints, Polls

# Shares and undecided that total more than this can only be on different bases.
ALREADY_DECIDED = 105


def decided_shares(
    polls: Polls,
    undecided: Floats,
    unlisted: Floats,
    geography: Geography,
    others: float,
    region_of: Callable[[str], str] = lambda area: area,
) -> Floats:
    """(row, party) shares of decided voters.

    Where no undecided figure is given, it is what the row leaves unreported, less the usual share
    of the parties that it leaves blank and of others. `others` is that usual share.
    """
    reported = np.nansum(polls.shares, axis=1) + unlisted
    expected = _usual_for_blanks(polls, geography, region_of) + np.maximum(others - unlisted, 0)
    stated = np.where(reported + undecided > ALREADY_DECIDED, 100, 100 - undecided)
    base = np.where(np.isnan(undecided), np.minimum(reported + expected, 100), stated)
    decided: Floats = polls.shares * (100 / np.maximum(base, reported))[:, None]
    return decided


def _usual_for_blanks(
    polls: Polls, geography: Geography, region_of: Callable[[str], str]
) -> Floats:
    """(row,) the blank parties' share in the area's other polls then, or else last election."""
    usual = np.zeros(len(polls))
    days = polls.midpoints.view("i8")
    for area, rows in rows_by_area(polls).items():
        for party, shares in enumerate(polls.shares[rows].T):
            blank = np.isnan(shares)
            if blank.all():
                usual[rows] += _last_share(geography, region_of(area), party)
            elif blank.any():
                usual[rows] += reported_level(days[rows], shares) * blank
    return usual


def reported_level(days: Ints, shares: Floats) -> Floats:
    """(row,) one party's share on each row's day, by the rows that report it."""
    given = ~np.isnan(shares)
    known, day = np.unique(days[given], return_inverse=True)
    return np.asarray(np.interp(days, known, np.bincount(day, shares[given]) / np.bincount(day)))


def rows_by_area(polls: Polls) -> dict[str, Ints]:
    rows: dict[str, list[int]] = {}
    for row, area in enumerate(polls.areas):
        rows.setdefault(area, []).append(row)
    return {area: np.array(found) for area, found in rows.items()}


def _last_share(geography: Geography, area: str, party: int) -> float:
    if geography.last is None:
        return 0.0
    if area != NATIONAL and area in geography.regions:
        return float(geography.last[geography.regions.index(area), party])
    return float(geography.weights @ geography.last[:, party])
