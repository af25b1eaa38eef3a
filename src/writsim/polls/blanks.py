"""Polls that leave a party blank, and leave no room for it either.

Such a poll counted the party among the others, or did not offer it, or the party has left the race.
All of these functions take shares of decided voters.
"""

from dataclasses import replace

import numpy as np

from writsim.election import NATIONAL, Flags, Floats, Ints, Polls
from writsim.polls.decided import reported_level, rows_by_area

# A party has left once its own pollsters have dropped it for this many (days, polls).
LONG_DROP, QUICK_DROP = (45, 3), (7, 8)
FORGOTTEN_DAYS = 365  # or once no poll has named it for this long
NOISE = 2.0  # points, of rounding and sampling


def departures(polls: Polls) -> dict[str, Flags]:
    """For the nation and each polled area, the (party,) that have left the race there."""
    areas, days = rows_by_area(polls), polls.midpoints.view("i8")
    everywhere = _departed(polls, np.arange(len(polls)))
    if NATIONAL in areas:
        everywhere |= _departed(polls, areas[NATIONAL])
    found = {NATIONAL: everywhere}
    for area, rows in areas.items():
        unnamed = np.isnan(polls.shares[rows[days[rows] == days[rows].max()]]).all(axis=0)
        found[area] = _departed(polls, rows) | (everywhere & unnamed)
    return found


def in_doubt(polls: Polls, pooled: Flags) -> list[int]:
    """The parties that may have left, as the newest polls have no room for them."""
    areas, found = rows_by_area(polls), []
    room = 100 - np.nansum(polls.shares[:, ~pooled], axis=1)
    area = NATIONAL if NATIONAL in areas else max(areas, key=lambda area: len(areas[area]))
    rows = areas[area]
    for party in _sometimes_blank(polls.shares[rows]):
        gap, newer, dropped = _since_last_report(polls, rows, party)
        if not pooled[party] and (gap > LONG_DROP[0] or len({firm for firm, _ in dropped}) > 1):
            level = reported_level(polls.midpoints.view("i8")[rows], polls.shares[rows, party])
            if (room[rows] < level - NOISE)[newer].all():
                found.append(party)
    if not found:
        return found
    departed = departures(polls)[area]
    return [party for party in found if not departed[party]]


def unfolded(polls: Polls, pooled: Flags) -> Polls:
    """Take a blank party back out of the others, where a poll has evidently counted it there."""
    if np.isnan(polls.shares[:, pooled]).all():
        return polls
    shares, days = polls.shares.copy(), polls.midpoints.view("i8")
    departed = departures(polls)
    for area, rows in rows_by_area(polls).items():
        own = shares[rows]
        blanks = (_blank_levels(days[rows], own) * ~(pooled | departed[area])).sum(axis=1)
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
    departed = departures(polls)
    for area, rows in rows_by_area(polls).items():
        own = shares[rows]
        levels = _blank_levels(days[rows], own)
        last = np.where(np.isnan(own), days.min(), days[rows, None]).max(axis=0)
        after = (days[rows, None] > last) & departed[area]
        gone = levels * (after & ~pooled)
        total, kept = np.nansum(own, axis=1), 100 - (levels * ~after).sum(axis=1)
        own *= np.minimum(kept.clip(0) / np.maximum(total, 1e-9), 1)[:, None]
        room, needed = (kept - total).clip(0), gone.sum(axis=1)
        crowded = needed > room + np.nansum(own[:, pooled], axis=1)  # it may be among the others
        left = gone * (room / np.maximum(needed, 1e-9))[:, None]
        shares[rows] = np.where(crowded[:, None] & (gone > 0), left, own)
    return replace(polls, shares=shares)


def _departed(polls: Polls, rows: Ints) -> Flags:
    gone = np.zeros(polls.shares.shape[1], dtype=bool)
    days, blank = polls.midpoints.view("i8")[rows], np.isnan(polls.shares[rows])
    lately = ~blank[days >= days.max(initial=0) - QUICK_DROP[0]]
    for party in np.flatnonzero(~blank.all(axis=0) & ~lately.any(axis=0)).tolist():
        gap, _, dropped = _since_last_report(polls, rows, party)
        named = np.unique(days[~blank[:, party]])
        spacing = np.ptp(named) / max(len(named) - 1, 1)  # some are named only now and then
        enough = any(
            gap > long and len(dropped) >= often for long, often in (LONG_DROP, QUICK_DROP)
        )
        gone[party] = gap > FORGOTTEN_DAYS or (enough and gap > 2 * spacing)
    return gone


def _sometimes_blank(shares: Floats) -> list[int]:
    blank = np.isnan(shares)
    return [int(party) for party in np.flatnonzero(blank.any(axis=0) & ~blank.all(axis=0))]


def _since_last_report(
    polls: Polls, rows: Ints, party: int
) -> tuple[int, Flags, set[tuple[str, int]]]:
    """The days polled since, their (row,) flags, and their polls by firms that once reported it."""
    days, given = polls.midpoints.view("i8")[rows], ~np.isnan(polls.shares[rows, party])
    firms, newer = polls.pollsters[rows], days > days[given].max()
    reporters = set(firms[given])
    gap = int(days.max() - days[given].max())
    return (
        gap,
        newer,
        {poll for poll in zip(firms[newer], days[newer], strict=True) if poll[0] in reporters},
    )


def _blank_levels(days: Ints, shares: Floats) -> Floats:
    """(row, party) a blank party's share in the other polls, from its first poll on."""
    levels = np.zeros(shares.shape)
    for party in _sometimes_blank(shares):
        blank = np.isnan(shares[:, party])
        since_first = blank & (days >= days[~blank].min())
        levels[:, party] = reported_level(days, shares[:, party]) * since_first
    return levels
