"""Polls that leave a party blank, and leave no room for it either."""

from dataclasses import replace

import numpy as np

from writsim.election import Flags, Floats, Ints, Polls
from writsim.polls.decided import reported_level, rows_by_area

GONE_DAYS = 45  # about when the average, too, lets a party that polls leave blank give way
NOISE = 2.0  # points, of rounding and sampling


def with_room(polls: Polls, pooled: Flags) -> Polls:
    """Decided polls, made to agree on who is in the race.

    While others report a party, a poll that fills 100 without it did not offer it, and is scaled
    down to make room. Once no poll has for long, it has left, and has only the room that is left.
    """
    shares, days = polls.shares.copy(), polls.midpoints.view("i8")
    for rows in rows_by_area(polls).values():
        own = shares[rows]
        current, gone = _blank_levels(days[rows], own)
        gone *= ~pooled
        total, kept = np.nansum(own, axis=1), 100 - current.sum(axis=1)
        own *= np.minimum(kept.clip(0) / np.maximum(total, 1e-9), 1)[:, None]
        room, needed = (kept - total).clip(0), gone.sum(axis=1)
        crowded = needed > room + np.nansum(own[:, pooled], axis=1)  # it may be among the others
        left = gone * (room / np.maximum(needed, 1e-9))[:, None]
        shares[rows] = np.where(crowded[:, None] & (gone > 0), left, own)
    return replace(polls, shares=shares)


def just_dropped(polls: Polls, pooled: Flags) -> list[int]:
    """The parties that two firms have lately stopped reporting, with no room in any newer poll."""
    days, found = polls.midpoints.view("i8"), []
    room = 100 - np.nansum(polls.shares[:, ~pooled], axis=1)
    for party in np.flatnonzero(~pooled & ~np.isnan(polls.shares).all(axis=0)).tolist():
        given = ~np.isnan(polls.shares[:, party])
        last = days[given].max()
        level = polls.shares[given & (days == last), party].min()
        newer = (days > last) & np.isin(polls.areas, polls.areas[given & (days == last)])
        firms = set(polls.pollsters[newer]) & set(polls.pollsters[given])
        if len(firms) > 1 and days.max() - last <= GONE_DAYS and room[newer].max() < level - NOISE:
            found.append(party)
    return found


def _blank_levels(days: Ints, shares: Floats) -> tuple[Floats, Floats]:
    """(row, party) blank parties' shares in other polls: those in the race, and those gone."""
    current, gone = np.zeros((2, *shares.shape))
    for party in np.flatnonzero(np.isnan(shares).any(axis=0) & ~np.isnan(shares).all(axis=0)):
        blank = np.isnan(shares[:, party])
        known = np.sort(days[~blank])
        level = reported_level(days, shares[:, party]) * blank
        since = days - known[(np.searchsorted(known, days, side="right") - 1).clip(0)]
        left = (days > known[-1]) & (days.max() - known[-1] > GONE_DAYS)
        current[:, party] = level * ((since >= 0) & (since <= GONE_DAYS) & ~left)
        gone[:, party] = level * left
    return current, gone
