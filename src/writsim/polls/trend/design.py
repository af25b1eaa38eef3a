"""Readings and anchors as a linear regression on the path and the house effects."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from writsim.election import Flags, Floats, Ints
from writsim.polls.trend.assumptions import Assumptions
from writsim.polls.trend.readings import Reading
from writsim.polls.trend.scaling import Scaling, multinomial

# Per respondent, in squared points: rounding to whole points in a poll of 1,000.
ROUNDING = 1000 / 12
# Once undecideds are out, a poll's total is unsure too: by at least a point in a poll of 1,000.
LOOSE_TOTAL = 0.1
NEIGHBOURS = 4


@dataclass(frozen=True)
class Design:
    """values = on_state @ state[date] + on_house @ effects[house] + noise, for each row.

    Rows are in date order, and whitened: a row's noise is independent from party to party, with the
    variance that `Variances.noise` gives. A cell that was not reported is all zeros.
    """

    days: Floats  # (date,) days since 1970
    dates: Ints  # (row,)
    areas: Ints  # (row,)
    houses: Ints  # (row,)
    values: Floats  # (row, party)
    on_state: Floats  # (row, party, state)
    on_house: Floats  # (row, party, party)
    reported: Flags  # (row, party)
    totals: Floats  # (row, party) the unit direction of a row's total; zeros for a lone figure
    overlap: Floats  # (row,) how much of a gap's noise its national row cancels
    samples: Floats  # (row,)
    readings: Ints  # (row,) index into the readings, or -1 for an anchor
    methods: tuple[tuple[str, int], ...]  # (house,) a firm, and how often it has changed method

    @cached_property
    def bounds(self) -> Ints:
        """(date + 1,) where each date's rows start."""
        return np.searchsorted(self.dates, np.arange(len(self.days) + 1))

    @cached_property
    def state_matrix(self) -> sparse.csr_array:
        return _block_rows(self.on_state, self.dates, len(self.days))

    @cached_property
    def house_matrix(self) -> sparse.csr_array:
        return _block_rows(self.on_house, self.houses, len(self.methods))

    def predict(self, states: Floats, effects: Floats) -> Floats:
        """(date, state, case) and (house * party, case) to (row, party, case)."""
        flat = self.state_matrix @ stacked(states) + self.house_matrix @ effects
        return np.asarray(flat).reshape(*self.values.shape, -1)

    def coarsened(self, most_dates: int) -> "Design":
        """The same rows, with neighbouring dates merged until at most this many are left."""
        if len(self.days) <= most_dates:
            return self
        groups = np.arange(len(self.days)) * most_dates // len(self.days)
        days = np.bincount(groups, self.days) / np.bincount(groups)
        return replace(self, days=days, dates=groups[self.dates])


def design_for(
    readings: list[Reading], scaling: Scaling, weights: Floats, assumptions: Assumptions
) -> Design:
    methods = [_method(reading, assumptions) for reading in readings]
    houses = {method: index for index, method in enumerate(sorted(set(methods)))}
    everything = [*readings, *_anchor_readings(assumptions, scaling)]
    order = np.argsort([row.day for row in everything], kind="stable")
    rows = [everything[index] for index in order]
    polled = order < len(readings)
    days, dates = np.unique([row.day for row in rows], return_inverse=True)
    areas = np.array([row.area for row in rows])
    shares = np.array([row.shares for row in rows])
    national = np.array([row.national for row in rows])
    reported = ~np.isnan(shares)
    gaps = reported & ~np.isnan(national)

    values = shares - scaling.base[areas] - np.where(gaps, national - scaling.base[-1], 0)
    on_state = scaling.loadings[areas] - gaps[:, :, None] * scaling.loadings[-1]
    on_house = scaling.shared[areas] - gaps[:, :, None] * scaling.shared[-1]
    samples = np.maximum([row.sample for row in rows], 1.0)
    nearby = _nearby_shares(shares, areas) * reported
    looseness = _looseness(shares[polled], nearby[polled], samples[polled])
    root = np.linalg.cholesky(_noise_shape(nearby, reported, looseness))
    whiten = np.linalg.inv(root) * reported[:, None, :]
    totals = (root * reported[:, :, None]).sum(axis=1)
    totals *= (reported.sum(axis=1) > 1)[:, None] / np.linalg.norm(totals, axis=1, keepdims=True)
    return Design(
        days=days.astype(float),
        dates=dates,
        areas=areas,
        houses=np.array([houses[methods[at]] if at < len(readings) else 0 for at in order]),
        values=np.einsum("ipq,iq->ip", whiten, np.nan_to_num(values)),
        on_state=whiten @ on_state,
        on_house=whiten @ on_house * polled[:, None, None],
        reported=reported,
        totals=totals,
        overlap=np.append(weights, 0)[areas] * gaps.any(axis=1),
        samples=samples,
        readings=np.where(polled, order, -1),
        methods=tuple(houses),
    )


def stacked(values: Floats) -> Floats:
    """Merge the first two of three axes. The last may be empty."""
    return values.reshape(len(values) * values.shape[1], -1)


def day_number(date: np.datetime64) -> int:
    return int(date.astype("M8[D]").astype(int))


def _method(reading: Reading, assumptions: Assumptions) -> tuple[str, int]:
    changes = sorted(map(day_number, assumptions.method_changes.get(reading.pollster, ())))
    return reading.pollster, bisect_right(changes, reading.day)


def _anchor_readings(assumptions: Assumptions, scaling: Scaling) -> list[Reading]:
    blank = np.full(scaling.base.shape[1], np.nan)
    runs = scaling.loadings.any(axis=2)
    return [
        Reading((), "", day_number(anchor.date), day_number(anchor.date), area, 1.0, shares, blank)
        for anchor in sorted(assumptions.anchors, key=lambda anchor: day_number(anchor.date))
        for area, shares in enumerate(np.where(runs, anchor.shares, np.nan))
        if not np.isnan(shares).all()
    ]


def _nearby_shares(shares: Floats, areas: Ints) -> Floats:
    """The mean of each row and its neighbours in time in its area.

    Sampling error is sized by these: by its own figures, a low reading would count for more.
    """
    nearby = np.zeros_like(shares)
    for area in np.unique(areas):
        rows = np.flatnonzero(areas == area)
        cells = np.stack([np.nan_to_num(shares[rows]), ~np.isnan(shares[rows])], axis=-1)
        running = np.pad(cells, ((NEIGHBOURS + 1, NEIGHBOURS), (0, 0), (0, 0))).cumsum(axis=0)
        window = running[-len(rows) :] - running[: len(rows)]
        nearby[rows] = window[..., 0] / np.maximum(window[..., 1], 1)
    return nearby


def _looseness(shares: Floats, nearby: Floats, samples: Floats) -> float:
    """Per respondent, the relative variance of polls' totals that sampling does not explain."""
    totals = np.maximum(nearby.sum(axis=1), 1)
    sampling = multinomial(nearby).sum(axis=(1, 2)) / samples
    excess = (np.nansum(shares, axis=1) - totals) ** 2 - sampling
    return max(LOOSE_TOTAL, float(excess.sum() / (totals**2).sum() * np.median(samples)))


def _noise_shape(shares: Floats, reported: Flags, looseness: float) -> Floats:
    """(row, party, party) one respondent's covariance; the identity for cells not reported."""
    loose = looseness * shares[:, :, None] * shares[:, None, :]
    floor = np.where(reported, ROUNDING, 1.0)[:, :, None] * np.eye(shares.shape[1])
    shape: Floats = multinomial(shares) + loose + floor
    return shape


def _block_rows(blocks: Floats, columns: Ints, count: int) -> sparse.csr_array:
    """A sparse matrix with one block in each row of blocks."""
    rows, height, width = blocks.shape
    layout = (blocks, columns, np.arange(rows + 1))
    matrix = sparse.bsr_array(layout, shape=(rows * height, count * width)).tocsr(copy=True)
    matrix.eliminate_zeros()
    return matrix
