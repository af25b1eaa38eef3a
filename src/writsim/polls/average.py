"""The weighted poll average, for the nation, each region and any smaller area.

An area's figure is the average of its own rows, moved by as much as the nation has moved since
those rows were in the field. So a national poll moves every region.
"""

from dataclasses import dataclass

import numpy as np

from writsim.election import NATIONAL, Flags, Floats, Geography, Ints, Polls, Votes
from writsim.polls.blanks import departures
from writsim.polls.decided import rows_by_area
from writsim.polls.weights import Weighting, firm_weights, weighted_mean

WHOLE_COUNTRY = 0.95  # of the voters: regional rows that cover this many make a national poll
NEGLIGIBLE = 1e-6  # a share of the weight
# A region's gap from the nation changes slowly. It is trusted for this many days without a new
# regional poll, and then gives way to the last election's, by half in each half-life.
GAP_DAYS, GAP_HALF_LIFE = 90, 180


@dataclass(frozen=True)
class AreaAverage:
    shares: Floats  # (party,), NaN where no row reports the party
    log_weight: Floats  # (party,)
    freshness: float = 1.0  # of a region's polls: how far they count against the nation's swing


@dataclass(frozen=True)
class Average:
    votes: Votes  # NaN for a region that no one polls
    areas: dict[str, AreaAverage]
    weights: Floats  # (row,) before a firm is counted once
    weight_shares: Floats  # (row,) of its area's weight


def average(
    polls: Polls, quality: Floats, geography: Geography, weighting: Weighting, day: np.datetime64
) -> Average:
    """The average on `day`. `quality` is each row's weight before it decays."""
    by_area = rows_by_area(polls)
    firms = np.unique(polls.pollsters.astype(str), return_inverse=True)[1]
    log_quality, today = np.log(np.maximum(quality, 1e-9)), int(day.astype("i8"))
    log_weights = log_quality + weighting.log_decay(today - polls.midpoints.view("i8"))
    nation = _Nation(polls, firms, log_quality, geography, weighting, by_area)
    now, national_weight = nation.average(today)

    weight_shares, weighed = np.zeros(len(polls)), {}
    for area, rows in by_area.items():
        every_row = np.ones((len(rows), 1), dtype=bool)
        weight_shares[rows] = firm_weights(log_weights[rows], firms[rows], every_row)[0][:, 0]
        if area != NATIONAL:
            reported = ~np.isnan(polls.shares[rows])
            weighed[area] = firm_weights(log_weights[rows], firms[rows], reported)
    own = {area: weighted_mean(polls.shares[by_area[area]], w) for area, (w, _) in weighed.items()}
    implied = implied_national(geography, _by_region(geography, own, len(now)))

    coverage = np.maximum(geography.weights @ geography.runs, 1e-9)
    gone = departures(polls)
    days = polls.midpoints.view("i8")
    lags = {area: nation.newest - int(days[by_area[area]].max()) for area in own}
    national = _caught_up(np.where(np.isnan(now), implied, now), geography, own, lags)
    national = _within_100(national, gone[NATIONAL])
    areas = {NATIONAL: AreaAverage(national, national_weight)}
    for area, (weights, log_weight) in weighed.items():
        counts = weights.max(axis=1) > NEGLIGIBLE
        then = nation.when_polled(by_area[area][counts], now, implied)
        moved = np.nansum((now - then) * weights[counts], axis=0) / coverage
        shares, freshness = own[area] + moved, 1.0
        if area in geography.regions and geography.last is not None:
            region = geography.regions.index(area)
            runs, last = geography.runs[region], geography.last
            freshness = _trust(lags[area])
            shares = own[area] + moved * runs
            follows = last[region] + runs * (national - geography.weights @ last) / coverage
            shares += (1 - freshness) * np.nan_to_num(follows - shares)
        areas[area] = AreaAverage(_within_100(shares.clip(0), gone[area]), log_weight, freshness)
    shares_by_area = {area: found.shares for area, found in areas.items()}
    votes = Votes(_by_region(geography, shares_by_area, len(now)), areas[NATIONAL].shares)
    return Average(votes, areas, np.exp(log_weights), weight_shares)


def implied_national(geography: Geography, regional: Floats) -> Floats:
    """(party,) the national vote, if regions with no figure have swung as the others have."""
    last = np.zeros_like(regional) if geography.last is None else geography.last
    weights = geography.weights[:, None] * (~np.isnan(regional) & geography.runs)
    before, polled = geography.weights @ last, np.maximum(weights.sum(axis=0), 1e-300)
    # A new party is not taken to exist beyond the regions where it has a figure.
    new = (before == 0) & (geography.last is not None)
    reach = np.where(new, 1, geography.weights @ geography.runs / polled)
    national = before + reach * np.nansum(weights * (regional - last), axis=0)
    return np.where(weights.any(axis=0), national.clip(0), np.nan)


def _caught_up(
    national: Floats, geography: Geography, own: dict[str, Floats], lags: dict[str, int]
) -> Floats:
    """An old national figure gives way to newer regional ones, by how many voters they cover."""
    usable = {name: own[name] for name in geography.regions if lags.get(name, np.inf) <= GAP_DAYS}
    if (trust := _trust(-min((lags[name] for name in usable), default=0))) == 1:
        return national
    covered = geography.weights @ [name in usable for name in geography.regions]
    part = (1 - trust) * covered / ((1 - trust) * covered + trust * (1 - covered))
    implied = implied_national(geography, _by_region(geography, usable, len(national)))
    return np.asarray(national + part * np.nan_to_num(implied - national))


def _trust(days: int) -> float:
    """How far a region's polls or the nation's count, this many days behind the other's."""
    return float(0.5 ** (max(days - GAP_DAYS, 0) / GAP_HALF_LIFE))


def _within_100(shares: Floats, stale: Flags) -> Floats:
    """Parties averaged over different polls can pass 100. Those that have left give way first."""
    room = max(100 - float(np.nansum(shares[~stale])), 0)
    shares = np.where(
        stale, shares * min(1, room / max(float(np.nansum(shares[stale])), 1e-9)), shares
    )
    return shares * (100 / max(float(np.nansum(shares)), 100))


def _by_region(geography: Geography, figures: dict[str, Floats], parties: int) -> Floats:
    return np.array([figures.get(name, np.full(parties, np.nan)) for name in geography.regions])


class _Nation:
    """Each poll's national figures: as published, or summed from a full set of regional rows."""

    def __init__(
        self,
        polls: Polls,
        firms: Ints,
        log_quality: Floats,
        geography: Geography,
        weighting: Weighting,
        by_area: dict[str, Ints],
    ) -> None:
        self._weighting, self._days = weighting, polls.midpoints.view("i8")
        starts, ends = (days.view("i8") + (1 << 19) for days in (polls.starts, polls.ends))
        keys = (firms.astype("i8") << 40) | (starts << 20) | ends
        _, firsts, self._poll = np.unique(keys, return_index=True, return_inverse=True)
        rows = by_area.get(NATIONAL, np.zeros(0, np.intp))
        self._figures = self._mean_by_poll(polls, rows, len(firsts))
        summed = self._summed(polls, geography, by_area, len(firsts))
        extra = np.isnan(self._figures).all(axis=1) & ~np.isnan(summed).all(axis=1)
        self._figures[extra] = summed[extra]
        self._shares = np.concatenate([polls.shares[rows], summed[extra]])
        self._rows = np.concatenate([rows, firsts[extra]])
        self._firms, self._log_quality = firms[self._rows], log_quality[self._rows]
        self.newest = int(self._days[self._rows].max(initial=self._days.min()))
        self._whole = geography.weights @ [r in by_area for r in geography.regions] >= WHOLE_COUNTRY
        self._known: dict[int, tuple[Floats, Floats]] = {}

    def average(self, day: int) -> tuple[Floats, Floats]:
        """(party,) shares and log weights, from the polls nearest a day on either side."""
        if not len(self._rows):
            return np.full(self._shares.shape[1], np.nan), np.full(self._shares.shape[1], -np.inf)
        if day not in self._known:
            logs = self._log_quality + self._weighting.log_decay(abs(day - self._days[self._rows]))
            near = logs > logs.max() - 40  # the rest only count for a party that these leave blank
            blank = np.isnan(self._shares)
            near |= ~blank[:, blank[near].all(axis=0)].all(axis=1)
            weights, total = firm_weights(logs[near], self._firms[near], ~blank[near])
            self._known[day] = weighted_mean(self._shares[near], weights), total
        return self._known[day]

    def when_polled(self, rows: Ints, now: Floats, implied: Floats) -> Floats:
        """(row, party) where the nation stood: by the row's own poll, or else by others then."""
        then = self._figures[self._poll[rows]]
        if not len(self._rows):
            return then
        first = self._days[self._rows].min()
        for place in np.flatnonzero(np.isnan(then[:, ~np.isnan(now)]).any(axis=1)):
            day = int(self._days[rows[place]])
            level = now if day >= self.newest else self.average(day)[0]
            if day < first:
                # Only the regions then say where the nation stood. Where few are polled, that is a
                # poor guide, and the first national polls are better for as long as they are near.
                near = _trust(first - day) * (not self._whole)
                level = near * level + (1 - near) * implied
            then[place] = np.where(np.isnan(then[place]), level, then[place])
        return then

    def _mean_by_poll(self, polls: Polls, rows: Ints, count: int) -> Floats:
        totals, counts = np.zeros((2, count, polls.shares.shape[1]))
        np.add.at(totals, self._poll[rows], np.nan_to_num(polls.shares[rows]))
        np.add.at(counts, self._poll[rows], ~np.isnan(polls.shares[rows]))
        return np.where(counts > 0, totals / np.maximum(counts, 1), np.nan)

    def _summed(
        self, polls: Polls, geography: Geography, by_area: dict[str, Ints], count: int
    ) -> Floats:
        totals, covered = np.zeros((2, count, polls.shares.shape[1]))
        for region, weight, runs in zip(
            geography.regions, geography.weights, geography.runs, strict=True
        ):
            if region != NATIONAL and region in by_area:
                rows = by_area[region]
                shares = np.where(runs, polls.shares[rows], 0)
                repeats = np.bincount(self._poll[rows])[self._poll[rows], None]
                np.add.at(totals, self._poll[rows], weight * np.nan_to_num(shares) / repeats)
                np.add.at(covered, self._poll[rows], weight * ~np.isnan(shares) / repeats)
        return np.where(covered >= WHOLE_COUNTRY, totals / np.maximum(covered, 1e-9), np.nan)
