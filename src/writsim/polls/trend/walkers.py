"""Which parties take the random walk: those that polls report, less the pooled others.

What a poll gives "others" turns on how it asks. They are what the named parties leave, so that
this noise stays out of the race between those.
"""

from dataclasses import dataclass, replace

import numpy as np

from writsim.election import Flags, Floats, Geography, Polls
from writsim.polls.trend.assumptions import Anchor
from writsim.polls.trend.scaling import Scaling


@dataclass(frozen=True)
class Walkers:
    measured: Flags  # (party,)
    walking: Flags  # (party,) the measured ones, but for a remainder
    total: float  # of the measured parties, in the fullest polls that report the remainder

    @classmethod
    def of(cls, shares: Floats, pooled: tuple[int, ...]) -> "Walkers":
        """`shares` is (poll row, party), NaN where not reported or where a party does not run."""
        reported = ~np.isnan(shares)
        measured = reported.sum(axis=0) > 0
        remainders = [party for party in pooled if measured[party]]
        if not remainders or measured.sum() == 1:
            return cls(measured, measured, 100.0)
        counts = reported.sum(axis=1) * reported[:, remainders[-1]]
        total = np.median(np.nansum(shares[counts == counts.max()], axis=1))
        return cls(measured, measured & (np.arange(len(measured)) != remainders[-1]), float(total))

    def narrow(
        self, polls: Polls, geography: Geography, anchors: tuple[Anchor, ...]
    ) -> tuple[Polls, Geography, tuple[Anchor, ...]]:
        """The same inputs, for the walking parties alone."""
        last = None if geography.last is None else geography.last[:, self.walking]
        return (
            replace(polls, shares=polls.shares[:, self.walking]),
            replace(geography, last=last, runs=geography.runs[:, self.walking]),
            tuple(replace(one, shares=one.shares[:, self.walking]) for one in anchors),
        )

    def widen(self, scaling: Scaling, geography: Geography) -> Scaling:
        """From the walk to every party's shares, with zeros for those that nothing measures."""
        areas, _, states = scaling.loadings.shape
        base, loadings = (
            np.zeros((areas, len(self.walking))),
            np.zeros((areas, len(self.walking), states)),
        )
        base[:, self.walking], loadings[:, self.walking] = scaling.base, scaling.loadings
        last = np.zeros(geography.runs.shape) if geography.last is None else geography.last
        unmeasured = np.nansum(last[:, ~self.measured], axis=1)
        totals = self.total - unmeasured + geography.weights @ unmeasured
        members = np.vstack([np.eye(areas - 1), geography.weights])
        for party in np.flatnonzero(self.measured & ~self.walking):
            counted = members * geography.runs[:, party]
            base[:, party] = counted @ (totals - scaling.base[:-1].sum(axis=1))
            loadings[:, party] = -counted @ scaling.loadings[:-1].sum(axis=1)
        return Scaling(base, loadings)
