"""From a baseline and a vote estimate to every riding's shares, step by recorded step."""

from dataclasses import replace

import numpy as np
import pandas as pd

from writsim.ballot import ByElection, Case
from writsim.config.load import Job
from writsim.election import NATIONAL, Flags, Floats, Geography, Model, Votes
from writsim.names import listing
from writsim.pipeline.evidence import Evidence, independents, read_evidence
from writsim.pipeline.polling import Polling
from writsim.pipeline.setup import Estimate, Setup, Step
from writsim.pipeline.votes import estimate_votes, votes_table, with_estimate
from writsim.projection import moves, special_cases, starting_point, swing


def from_baseline(job: Job) -> Setup:
    evidence = read_evidence(job)
    return Projector(job, evidence, estimate_votes(job, evidence.source)).setup()


class Projector:
    def __init__(self, job: Job, evidence: Evidence, estimate: Estimate) -> None:
        self.job, self.evidence, self.estimate = job, evidence, estimate
        self.results = evidence.baseline.results
        self.ridings = self.results.ridings
        self._fixed = independents(job)
        self._minor = self._fixed | job.config.party_axis.pooled
        self._runs = self._ballot()
        newcomers = self._runs & ~self._minor
        self._start = starting_point.with_newcomers(
            self.ridings, self.results.shares, newcomers, evidence.like
        )
        self._start[self._runs & np.isnan(self._start)] = 0
        self._geography = replace(evidence.geography, last=self.ridings.regional(self._start))

    def setup(self) -> Setup:
        config, ridings = self.job.config, self.ridings
        steps = self.steps()
        shares = steps[-1].shares
        if (empty := np.isnan(shares[:, ~config.party_axis.pooled]).all(axis=1)).any():
            names = listing(ridings.names[empty])
            self.job.add(("parties",), f"none that can win runs in {names}. List those that do.")
        errors = with_estimate(self.evidence.errors, self.estimate)
        local = errors.local.copy()
        local[[by.riding for by in self.evidence.by_elections]] *= (
            config.special_cases.by_election_error
        )
        model = Model(config.party_axis, ridings, replace(errors, local=local), config.seed, shares)
        summed = ridings.regional(shares), ridings.national(shares)
        tables = {"votes": votes_table(config, ridings.region_names, *summed)}
        return Setup(model, tables | dict(self.estimate.tables), tuple(steps))

    def steps(self) -> list[Step]:
        steps = [Step("Last election", self.results.shares), Step("Newly running", self._start)]
        before, after = self.change(self.estimate.votes)
        steps.append(Step("Swing", self._swung(self._start, before, after, slice(None))))
        steps.append(self._by_elections(steps[-1].shares))
        steps.append(self._local_polls(steps[-1].shares))
        by_kind: dict[str, list[Case]] = {}
        for case in self.cases(steps[-1].shares):
            by_kind.setdefault(case.kind, []).append(case)
        for cases in by_kind.values():
            steps += self._case_steps(steps[-1].shares, cases)
        return steps

    def change(self, votes: Votes) -> tuple[Floats, Floats]:
        """(region, party + 1) the vote before and after."""
        return swing.regional_change(votes, self._geography, self._fixed)

    def estimate_table(self) -> pd.DataFrame:
        """The vote estimate, with a figure for the regions and parties that no one polls."""
        geography, votes = self._geography, self.estimate.votes
        regional = self._regional(votes)[:, :-1] * geography.runs
        regional = np.where(np.isnan(votes.regional), regional, votes.regional)
        regional *= 100 / np.maximum(regional.sum(axis=1, keepdims=True), 100)
        national = np.where(np.isnan(votes.national), geography.weights @ regional, votes.national)
        bands = self.estimate.bands
        return votes_table(self.job.config, geography.regions, regional, national, bands)

    def cases(self, shares: Floats) -> list[Case]:
        config, evidence = self.job.config, self.evidence
        found = special_cases.absences(shares, self._runs)
        if evidence.ballot is not None:
            rebased = {by.riding for by in evidence.by_elections if self._changed_hands(by)}
            found += [
                case
                for case in special_cases.cases_from_ballot(
                    self.results, evidence.ballot, config.party_axis, self._fixed
                )
                if case.riding not in rebased  # the by-election's count has all this in it
            ]
        order = ["independent", *config.special_cases.sizes, "shift", "withdrawn"]
        return special_cases.merge_cases(found, evidence.cases, order)

    def _ballot(self) -> Flags:
        evidence, last = self.evidence, self.results.shares
        allowed = evidence.allowed[self.ridings.region_index]
        if evidence.ballot is not None:
            return evidence.ballot.runs & allowed
        votes, geography = self.estimate.votes, evidence.geography
        before, after = (
            part[:, :-1] for part in swing.regional_change(votes, geography, self._fixed)
        )
        new = (before == 0) & (after > 0) & geography.runs
        expected = starting_point.expected_ballot(self.ridings, last, before, after)
        expected |= new[self.ridings.region_index]
        measured = ~np.isnan(votes.national) & ~self._fixed
        return np.where(measured, expected, ~np.isnan(last)) & allowed

    def _swung(
        self, last: Floats, before: Floats, after: Floats, rows: slice | list[int]
    ) -> Floats:
        regions = self.ridings.region_index[rows]
        rule = swing.RULES[self.job.config.swing]
        return swing.swing(rule, last, before[regions], after[regions], self._minor)

    def _regional(self, votes: Votes) -> Floats:
        geography: Geography = self._geography
        assert geography.last is not None
        rule = swing.RULES[self.job.config.swing]
        return rule(swing.with_rest(geography.last), *self.change(votes)).clip(0)

    def _changed_hands(self, by: ByElection) -> bool:
        winner = self.job.config.party_axis.codes[int(np.nanargmax(by.shares))]
        return bool(winner != self.results.winners[by.riding])

    def _by_elections(self, shares: Floats) -> Step:
        """From the first by-election that took a seat, the latest one is that riding's baseline."""
        shares, notes, rebased = shares.copy(), {}, set()
        for by in self.evidence.by_elections:
            notes[by.riding] = f"{by.date}, which widens the local error. {by.note}".strip()
            if self._changed_hands(by) or by.riding in rebased:
                rebased.add(by.riding)
                result = by.shares * 100 / max(np.nansum(by.shares), 100)
                # A party that sat it out, or that the row leaves blank, keeps its projection.
                unreported = np.where(np.isnan(result), shares[by.riding], np.nan)
                now = self._regional(self.estimate.votes)
                swung = self._swung(result[None], self._vote_then(by, now), now, [by.riding])
                swung *= 100 / np.nansum(swung)
                shares[by.riding] = moves.make_room(swung, unreported[None])[0]
                notes[by.riding] += " The seat changed hands, so it is the baseline."
        return Step("By-election", shares, notes)

    def _vote_then(self, by: ByElection, now: Floats) -> Floats:
        source = self.evidence.source
        if by.region_then is not None:
            return np.where(np.isnan(then := np.append(by.region_then, np.nan)), now, then)
        if isinstance(source, Polling) and source.counted(by.date).any():
            return self._regional(source.average(by.date).votes)
        self.job.problems.add(
            by.where,
            f"this seat changed hands, but no poll had ended by {by.date} to swing it from. Add a "
            "`region_then` row, with the same riding and date, that gives the region's vote then.",
        )
        return now

    def _local_polls(self, shares: Floats) -> Step:
        """Move each smaller area toward its own polls, by their weight against its region's."""
        found, baseline, notes = self.estimate.average, self.evidence.baseline, {}
        areas = found.areas if found else {}
        rows_of = {
            area: baseline.subregions.get(area, np.array([baseline.index.find(area)]))
            for area in areas
            if area != NATIONAL and area not in self._geography.regions
        }
        shares = shares.copy()
        for area, rows in sorted(rows_of.items(), key=lambda item: (-len(item[1]), item[0])):
            # A region that is polled little, or not at all, rests on at most one national poll.
            rivals = [areas[r].log_weight for r in set(self.ridings.regions[rows]) if r in areas]
            rival = np.max([np.minimum(areas[NATIONAL].log_weight, 0), *rivals], axis=0)
            own = areas[area].log_weight
            part = np.exp(own - np.logaddexp(own, np.maximum(rival, -1e9)))
            voters = self.ridings.turnout[rows]
            gap = areas[area].shares - voters @ np.nan_to_num(shares[rows]) / voters.sum()
            moved = (shares[rows] + part * gap).clip(0)
            shares[rows] = moves.make_room(shares[rows], moved)
            notes |= dict.fromkeys(rows.tolist(), f"Polls of {area}, at {part.max():.0%} weight")
        return Step("Local polls", shares, notes)

    def _case_steps(self, shares: Floats, cases: list[Case]) -> list[Step]:
        """One step for cases of a kind, and more where a riding has several."""
        config, steps = self.job.config, []
        sizes, codes = config.special_cases.sizes, config.party_axis.codes
        while cases:
            shares, notes, later = shares.copy(), {}, []
            for case in cases:
                if case.riding in notes:
                    later.append(case)
                    continue
                if np.isnan(shares[case.riding, case.party]) and case.kind not in _ANY_BALLOT:
                    self.job.problems.add(
                        config.adjustments or "adjustments",
                        f"{codes[case.party]} has no candidate in "
                        f"{self.ridings.names[case.riding]}, so its {case.kind} row cannot apply.",
                    )
                shares[case.riding] = special_cases.apply_case(
                    shares[case.riding], case, sizes, self.evidence.transfers
                )
                notes[case.riding] = f"{codes[case.party]}: {case.note}".removesuffix(": ")
            steps.append(Step(cases[0].kind.replace("_", " ").capitalize(), shares, notes))
            cases = later
        return steps


_ANY_BALLOT = ("independent", "withdrawn")
