"""Polls that leave a party blank, and leave no room for it either.

Such a poll counted the party among the others, or did not offer it, or the party has left the race.
All of these functions take shares of decided voters.
"""

from dataclasses import replace

import numpy as np

from writsim.election import NATIONAL, Flags, Floats, Ints, Polls
from writsim.polls.decided import reported_level, rows_by_area

# A party has left once its own pollsters have dropped it for this long and this often, or once no
# poll has named it for a year.
GONE_DAYS, GONE_POLLS, FORGOTTEN_DAYS = 45, 3, 365
NOISE = 2.0  # points, of rounding and sampling


def departed(polls: Polls, rows: Ints) -> Flags:
    """(party,) those that have left the race, by these rows of one area."""
    gone = np.zeros(polls.shares.shape[1], dtype=bool)
    for party in _sometimes_blank(polls.shares[rows]):
        gap, _, dropped_by = _since_last_report(polls, rows, party)
        if gap > GONE_DAYS and len(dropped_by) >= GONE_POLLS:
            named = polls.midpoints[rows][~np.isnan(polls.shares[rows, party])].view("i8")
            spacing = np.ptp(named) / max(len(set(named)) - 1, 1)  # some are named only at times
            gone[party] = gap > 2 * spacing
        gone[party] |= gap > FORGOTTEN_DAYS
    return gone


def in_doubt(polls: Polls, pooled: Flags) -> list[int]:
    """The parties that may have left, as the newest polls have no room for them."""
    areas, found = rows_by_area(polls), []
    room = 100 - np.nansum(polls.shares[:, ~pooled], axis=1)
    rows = areas.get(NATIONAL, max(areas.values(), key=len))
    for party in _sometimes_blank(polls.shares[rows]):
        gap, newer, dropped_by = _since_last_report(polls, rows, party)
        if not pooled[party] and (gap > GONE_DAYS or len(set(dropped_by)) > 1):
            level = reported_level(polls.midpoints.view("i8")[rows], polls.shares[rows, party])
            if (room[rows] < level - NOISE)[newer].all() and not departed(polls, rows)[party]:
                found.append(party)
    return found


def unfolded(polls: Polls, pooled: Flags) -> Polls:
    """Take a blank party back out of the others, where a poll has evidently counted it there."""
    if np.isnan(polls.shares[:, pooled]).all():
        return polls
    shares, days = polls.shares.copy(), polls.midpoints.view("i8")
    for rows in rows_by_area(polls).values():
        own = shares[rows]
        blanks = (_blank_levels(days[rows], own) * ~(pooled | departed(polls, rows))).sum(axis=1)
        for pool in np.flatnonzero(pooled):
            apart = np.where(blanks > 0, np.nan, own[:, pool])
            usual = 0 if np.isnan(apart).all() else reported_level(days[rows], apart)
            overflow = np.minimum(np.nansum(own, axis=1) + blanks - 100, blanks)
            own[:, pool] -= np.minimum(overflow, own[:, pool] - usual).clip(0)
        shares[rows] = own
    return replace(polls, shares=shares)


def with_room(polls: Polls, pooled: Flags) -> Polls:
    """Polls that agree on who is in the race.

    One that did not offer a party is scaled down to make room for it. A party that has left gets
    only the room that later polls leave.
    """
    shares, days = polls.shares.copy(), polls.midpoints.view("i8")
    for rows in rows_by_area(polls).values():
        own = shares[rows]
        levels = _blank_levels(days[rows], own)
        last = np.where(np.isnan(own), days.min(), days[rows, None]).max(axis=0)
        after = (days[rows, None] > last) & departed(polls, rows)
        gone = levels * (after & ~pooled)
        total, kept = np.nansum(own, axis=1), 100 - (levels * ~after).sum(axis=1)
        own *= np.minimum(kept.clip(0) / np.maximum(total, 1e-9), 1)[:, None]
        room, needed = (kept - total).clip(0), gone.sum(axis=1)
        crowded = needed > room + np.nansum(own[:, pooled], axis=1)  # it may be among the others
        left = gone * (room / np.maximum(needed, 1e-9))[:, None]
        shares[rows] = np.where(crowded[:, None] & (gone > 0), left, own)
    return replace(polls, shares=shares)


def _sometimes_blank(shares: Floats) -> list[int]:
    blank = np.isnan(shares)
    return [int(party) for party in np.flatnonzero(blank.any(axis=0) & ~blank.all(axis=0))]


def _since_last_report(polls: Polls, rows: Ints, party: int) -> tuple[int, Flags, list[str]]:
    """The days polled since, the (row,) polls in them, and their firms that once reported it."""
    days, given = polls.midpoints.view("i8")[rows], ~np.isnan(polls.shares[rows, party])
    firms, newer = polls.pollsters[rows], days > days[given].max()
    reporters = set(firms[given])
    gap = int(days.max() - days[given].max())
    return gap, newer, [firm for firm in firms[newer] if firm in reporters]


def _blank_levels(days: Ints, shares: Floats) -> Floats:
    """(row, party) a blank party's share in the other polls, from its first poll on."""
    levels = np.zeros(shares.shape)
    for party in _sometimes_blank(shares):
        blank = np.isnan(shares[:, party])
        since_first = blank & (days >= days[~blank].min())
        levels[:, party] = reported_level(days, shares[:, party]) * since_first
    return levels
