"""Swing: from last election's shares and a change in the regional vote to new shares.

A rule takes (riding, party) arrays: the riding's last share, and its region's vote before and
after. Blanks are zero, and unnamed others are the last party.
"""

from collections.abc import Callable

import numpy as np

from writsim.election import Flags, Floats, Geography, Votes

Rule = Callable[[Floats, Floats, Floats], Floats]
NO_PAST = 0.01  # a share under this is a new party's


def uniform(last: Floats, before: Floats, after: Floats) -> Floats:
    """Every riding moves by the region's points."""
    moved: Floats = last + after - before
    return moved


def proportional(last: Floats, before: Floats, after: Floats) -> Floats:
    """Every riding moves by the region's ratio. A party with no past there moves uniformly."""
    return np.where(before > 0, last * after / np.maximum(before, 1e-9), last + after)


def blend(last: Floats, before: Floats, after: Floats) -> Floats:
    """Half of each: 15 becomes 27.5 when its region goes from 10 to 20."""
    return (uniform(last, before, after) + proportional(last, before, after)) / 2


def angular(last: Floats, before: Floats, after: Floats) -> Floats:
    """Uniform on the arcsine scale: a riding moves most where the party has half the vote.

    A party with no past has no curve to move along, and takes the blend.
    """
    angle = (_angle(last) + _angle(after) - _angle(before)).clip(0, np.pi / 2)
    return np.where(before < NO_PAST, blend(last, before, after), 100 * np.sin(angle) ** 2)


def _angle(shares: Floats) -> Floats:
    return np.asarray(np.arcsin(np.sqrt((shares / 100).clip(0, 1))))


RULES: dict[str, Rule] = {rule.__name__: rule for rule in (angular, blend, uniform, proportional)}


def with_rest(shares: Floats) -> Floats:
    """Blanks as zero, and what is short of 100 as one more party."""
    rest = (100 - np.nansum(shares, axis=-1, keepdims=True)).round(9).clip(0)
    return np.concatenate([np.nan_to_num(shares), rest], axis=-1)


def regional_change(votes: Votes, geography: Geography, fixed: Flags) -> tuple[Floats, Floats]:
    """(region, party + 1) votes before and after. A region with no figure takes the nation's.

    Parties that nothing measures share what the rest leave, as they did last time, except that
    `fixed` ones, such as independents, stay as they were.
    """
    assert geography.last is not None
    last, fixed = with_rest(geography.last), np.append(fixed, False)
    runs = np.pad(geography.runs, ((0, 0), (0, 1)), constant_values=True)
    coverage = np.maximum(geography.weights @ runs, 1e-9)
    last_national, national = geography.weights @ last, np.append(votes.national, np.nan)
    regional = np.pad(votes.regional, ((0, 0), (0, 1)), constant_values=np.nan)
    unpolled = np.isnan(regional).all(axis=1, keepdims=True)
    follows = np.isnan(regional) & (unpolled | ~np.isnan(national)) & ~fixed
    national = _filled(national, last_national, fixed)
    # A new party gets, where no one polls it, only what its polled regions leave of its total.
    left = (national - geography.weights @ np.nan_to_num(regional)).clip(0)
    spread = left * coverage / np.maximum(geography.weights @ (follows & runs), 1e-9)
    national = np.where(last_national < NO_PAST, np.minimum(national, spread), national)
    followed = (last + runs * (national - last_national) / coverage).clip(0)
    regional = _filled(np.where(follows, followed, regional), last, fixed)
    return (
        np.where(follows, runs * last_national / coverage, last),
        np.where(follows, runs * national / coverage, regional),
    )


def _filled(votes: Floats, last: Floats, fixed: Flags) -> Floats:
    votes = np.where(np.isnan(votes) & fixed, last, votes)
    open_last = np.where(np.isnan(votes), last, 0)
    open_last[..., -1] += 1e-12  # if no one else can take what is left, unnamed others do
    left = (100 - np.nansum(votes, axis=-1, keepdims=True)).clip(0)
    parts = open_last / open_last.sum(axis=-1, keepdims=True)
    return np.where(np.isnan(votes), left * parts, votes)


def swing(rule: Rule, last: Floats, before: Floats, after: Floats, minor: Flags) -> Floats:
    """(riding, party) shares, rescaled to 100 with unnamed others, NaN where `last` is.

    A `minor` party never rises in proportion: a polled point that triples the others' small
    regional vote says nothing of the one riding where they had a fifth of it.
    """
    start = with_rest(last)
    moved = rule(start, before, after)
    moved = np.where(np.append(minor, True) & (after > before), start + after - before, moved)
    moved[:, :-1] *= ~np.isnan(last)
    moved = moved.clip(0)
    totals = moved.sum(axis=1, keepdims=True)
    shares = np.where(totals > 0, 100 * moved / np.maximum(totals, 1e-9), start)
    return np.where(np.isnan(last), np.nan, shares[:, :-1])
