"""The swing of one election: who runs, where they start, and where the vote estimate takes them."""

from dataclasses import replace

import numpy as np

from writsim.config.load import Job
from writsim.election import Flags, Floats, Votes
from writsim.pipeline.projected.evidence import Evidence, known_slates
from writsim.projection import starting_point, swing

RAKING_ROUNDS = 4


class Swing:
    def __init__(self, job: Job, evidence: Evidence, votes: Votes) -> None:
        self.ridings, last = evidence.baseline.results.ridings, evidence.baseline.results.shares
        self.independents = job.config.independents
        self.minor = ~job.config.organised
        slates = known_slates(evidence.baseline, evidence.ballot)
        self._personal = self.independents & (self.ridings.national(1.0 * slates) < 0.5)
        votes = self._for_parties(votes)
        self._rule, self._votes = swing.RULES[job.config.swing], votes
        self.runs = self._ballot(evidence)
        newcomers = self.runs & ~self.minor
        self.start = starting_point.with_newcomers(self.ridings, last, newcomers, evidence.like)
        self.start[self.runs & np.isnan(self.start)] = 0
        self._scattered = starting_point.scattered(self.ridings, ~np.isnan(self.start), last)
        self._last = self.ridings.regional(self.start)
        self._geography = replace(evidence.geography, last=self._last)
        self.before, self.after = swing.regional_change(votes, self._geography, self.independents)

    def swung(self, last: Floats, before: Floats, after: Floats, rows: slice | list[int]) -> Floats:
        """These ridings' shares, from (region, party + 1) votes before and after."""
        regions = self.ridings.region_index[rows]
        return swing.swing(self._rule, last, before[regions], after[regions], self.minor)

    def shares(self) -> Floats:
        """Every riding's shares after the swing."""
        after, votes, weights = self.after.copy(), self._votes, self._geography.weights
        shares = self.swung(self.start, self.before, after, slice(None))
        # A curved rule moves a region's ridings by less than it moves their average, so it is
        # pushed on until they add up to the vote that was estimated.
        # A few scattered candidates cannot hold all of their party's vote, and are not made to.
        # Nor are their rivals pushed down for having the rest of it.
        raked = ~self._scattered
        short = ~raked & ~np.isnan(votes.national)
        room = 100 - after[:, :-1][:, short].sum(axis=1, keepdims=True)
        for _ in range(RAKING_ROUNDS if self._rule is swing.angular else 0):
            summed = self.ridings.regional(shares)
            summed *= room / np.maximum(100 - summed[:, short].sum(axis=1, keepdims=True), 1e-9)
            coverage = np.maximum(weights @ self._geography.runs, 1e-9)
            national_gap = (votes.national - weights @ summed) / coverage
            gap = np.where(
                np.isnan(votes.regional).all(axis=0), national_gap, votes.regional - summed
            )
            after[:, :-1] = (after[:, :-1] + np.nan_to_num(gap) * raked).clip(0, 100)
            shares = self.swung(self.start, self.before, after, slice(None))
        return shares

    def regional(self, votes: Votes) -> Floats:
        """(region, party + 1) an estimate, with its gaps filled from the nation's swing."""
        votes = self._for_parties(votes)
        before, after = swing.regional_change(votes, self._geography, self.independents)
        return self._rule(swing.with_rest(self._last), before, after).clip(0)

    def full_estimate(self) -> tuple[Floats, Floats]:
        """The regional and national votes, with a figure for what no one polls."""
        votes, geography = self._votes, self._geography
        regional = self.regional(votes)[:, :-1] * geography.runs
        regional = np.where(np.isnan(votes.regional), regional, votes.regional)
        regional *= 100 / np.maximum(regional.sum(axis=1, keepdims=True), 100)
        summed = geography.weights @ regional
        return regional, np.where(np.isnan(votes.national), summed, votes.national)

    def _for_parties(self, votes: Votes) -> Votes:
        """A figure for independents says nothing of any one, unless its area has only the one."""
        several = ~self.ridings.lone_regions[:, None]
        regional = np.where(self._personal & several, np.nan, votes.regional)
        national = np.where(self._personal, np.nan, votes.national)
        return replace(votes, regional=regional, national=national)

    def _ballot(self, evidence: Evidence) -> Flags:
        regions, last = self.ridings.region_index, evidence.baseline.results.shares
        if evidence.ballot is not None:
            return evidence.ballot.runs & evidence.allowed[regions]
        change = swing.regional_change(self._votes, evidence.geography, self.independents)
        before, after = (part[:, :-1] for part in change)
        expected = starting_point.expected_ballot(self.ridings, last, before, after)
        expected |= ((before == 0) & (after > 1e-6) & evidence.geography.runs)[regions]
        measured = ~np.isnan(self._votes.national) & ~self.independents
        return np.where(measured, expected, ~np.isnan(last)) & evidence.allowed[regions]
