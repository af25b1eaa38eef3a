"""Poll rows as independent readings, so that no interview counts twice."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from writsim.election import Floats, Geography, Ints, Polls

# A tracker's wave is kept when more than this much of its fieldwork is in no newer kept wave.
FRESH_ENOUGH = 0.7


@dataclass(frozen=True)
class Reading:
    """One firm's figures for one area and one stretch of fieldwork."""

    rows: tuple[int, ...]  # the rows of `Polls` that it stands for
    pollster: str
    start: int  # days since 1970
    end: int
    area: int  # a region's index, or the count of regions for the nation
    sample: float
    shares: Floats  # (party,)
    # (party,) the same poll's national share, where this reading is only a gap from it; else NaN
    national: Floats

    @property
    def day(self) -> int:
        return self.start + (self.end - self.start) // 2


def independent_readings(
    polls: Polls, geography: Geography, default_sample: float, tracker_days: int
) -> list[Reading]:
    """The readings that the polls hold, in an order that does not depend on the rows'."""
    series: dict[tuple[str, int], list[Reading]] = defaultdict(list)
    for poll in _by_poll(polls, geography):
        for reading in _split_sample(poll, geography, default_sample):
            if not np.isnan(reading.shares).all():
                series[reading.pollster, reading.area].append(reading)
    kept = [wave for waves in series.values() for wave in _fresh_waves(waves, tracker_days)]
    return sorted(kept, key=lambda one: (one.day, one.pollster, one.area, one.start, one.end))


def mean_reported(values: Floats) -> Floats:
    """The mean over the first axis of what is not NaN, and NaN where nothing is."""
    counts = (~np.isnan(values)).sum(axis=0)
    mean: Floats = np.nansum(values, axis=0) / np.where(counts, counts, np.nan)
    return mean


def running_shares(polls: Polls, geography: Geography) -> Floats:
    """(row, party) the polls' shares, with NaN for a party where it does not run."""
    runs = np.vstack([geography.runs, geography.runs.any(axis=0)])
    return np.where(runs[_areas(polls, geography)], polls.shares, np.nan)


def _areas(polls: Polls, geography: Geography) -> Ints:
    nation = len(geography.regions)
    position = {name: index for index, name in enumerate(geography.regions) if nation > 1}
    return np.array([position.get(area, nation) for area in polls.areas], dtype=np.intp)


def _by_poll(polls: Polls, geography: Geography) -> list[list[Reading]]:
    """Each poll's rows, one for each area: two versions of one row are averaged."""
    areas, shares = _areas(polls, geography), running_shares(polls, geography)
    starts, ends = (day.astype("M8[D]").astype(int).tolist() for day in (polls.starts, polls.ends))
    grouped: dict[tuple[str, int, int], dict[int, list[int]]] = defaultdict(dict)
    for row in np.lexsort((*shares.T, polls.sample_sizes, areas)).tolist():
        poll = grouped[polls.pollsters[row], starts[row], ends[row]]
        poll.setdefault(int(areas[row]), []).append(row)
    blank = np.full(shares.shape[1], np.nan)

    def reading(key: tuple[str, int, int], area: int, rows: list[int]) -> Reading:
        figures = shares[rows[0]] if len(rows) == 1 else mean_reported(shares[rows])
        sample = float(np.fmax.reduce(polls.sample_sizes[rows]))
        return Reading(tuple(rows), *key, area, sample, figures, blank)

    return [[reading(key, *item) for item in poll.items()] for key, poll in grouped.items()]


def _split_sample(poll: list[Reading], geography: Geography, default: float) -> list[Reading]:
    """Give each row of one poll its own part of the sample.

    Regional rows that break a national row down measure only each region's gap from it. Rows that
    carry their own sample sizes and cover little of the country are separate polls.
    """
    weights = geography.weights
    whole = poll[-1] if poll[-1].area == len(weights) else None
    regions = poll[:-1] if whole else poll
    sizes = {row.sample for row in poll if not np.isnan(row.sample)}
    covered = sum(weights[row.area] for row in regions)
    one_sample = len(sizes) <= 1
    if len(poll) == 1 or not (covered > 0.5 or (whole and one_sample)):
        return [replace(row, sample=default) if np.isnan(row.sample) else row for row in poll]

    if one_sample:
        total = max(sizes, default=default) / (1 if whole else covered)
    elif whole and not np.isnan(whole.sample):
        total = whole.sample
    else:
        sized = [row for row in regions if row.sample > 0]
        total = sum(row.sample for row in sized) / max(sum(weights[r.area] for r in sized), 1e-9)
    parts = [
        row
        if not one_sample and row.sample < total
        else replace(row, sample=total * weights[row.area])
        for row in regions
    ]
    if whole is None:
        return parts
    # A party that runs in one region has one figure, and the region's row gives it more exactly.
    local = geography.runs.sum(axis=0) == 1
    given = ~np.isnan(mean_reported(np.array([row.shares for row in regions])))
    national = np.where(local & given, np.nan, whole.shares)
    gaps = [replace(row, national=national) for row in parts]
    return [*gaps, replace(whole, sample=total, shares=national)]


def _fresh_waves(waves: list[Reading], tracker_days: int) -> list[Reading]:
    """From the newest back, the waves of one firm in one area that are mostly new interviews."""
    counted: set[int] = set()
    kept = []
    for wave in sorted(waves, key=lambda wave: (-wave.end, wave.start)):
        first = wave.start if wave.start < wave.end else wave.end - tracker_days + 1
        days = range(first, wave.end + 1)
        fresh = 1 - len(counted.intersection(days)) / len(days)
        if fresh > FRESH_ENOUGH:
            counted.update(days)
            kept.append(wave if fresh == 1 else replace(wave, sample=wave.sample * fresh))
    return kept
