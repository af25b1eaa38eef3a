"""From a baseline and a vote estimate to every riding's shares, step by recorded step."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import numpy as np

from writsim.ballot import Case
from writsim.config.load import Job
from writsim.election import Errors, Floats, Model
from writsim.names import listing
from writsim.pipeline.projected import doubts
from writsim.pipeline.projected.evidence import Evidence, read_evidence
from writsim.pipeline.projected.local_steps import by_election_step, local_polls_step, new_baselines
from writsim.pipeline.projected.swinging import Swing
from writsim.pipeline.setup import Estimate, Setup, Step
from writsim.pipeline.votes.estimate import (
    estimate_votes,
    unpolled_parts,
    votes_table,
    with_estimate,
)
from writsim.projection import predictors, special_cases

Sizes = Mapping[str, float]  # by dotted config key


def from_baseline(job: Job) -> Setup:
    evidence = read_evidence(job)
    for key in evidence.predictors.keys() - job.config.sizes.keys():
        job.add(tuple(key.split(".")), "give a number, or include what `writsim calibrate` fits.")
    projector = Projector(job, evidence, estimate_votes(job, evidence.source))
    votes = projector.estimate.votes
    doubts.warn_of_lost_votes(job, evidence, votes)
    doubts.warn_of_another_national_vote(job, evidence, votes, projector.swing)
    doubts.warn_of_packed_votes(job, evidence, votes, projector.swing)
    doubts.warn_of_missed_votes(job, projector.ridings, votes, projector.swung)
    doubts.warn_of_retirements(job, evidence, projector.cases)
    return projector.setup(job.config.sizes, evidence.errors, job.config.errors.unpolled_rmse)


class Projector:
    """Projects one election. Sizes and errors are arguments, so that a backtest can refit them."""

    def __init__(self, job: Job, evidence: Evidence, estimate: Estimate) -> None:
        self.job, self.evidence, self.estimate = job, evidence, estimate
        self.swing = swing = Swing(job, evidence, estimate.votes)
        self.ridings = swing.ridings
        self.swung = swing.shares()

    def setup(self, sizes: Sizes, errors: Errors, unpolled_rmse: float) -> Setup:
        config, ridings = self.job.config, self.ridings
        steps = self.steps(sizes)
        shares = steps[-1].shares
        if (empty := np.isnan(shares[:, ~config.party_axis.pooled]).all(axis=1)).any():
            names = listing(ridings.names[empty])
            self.job.add(("parties",), f"none that can win runs in {names}. List those that do.")
        widths = np.ones((len(ridings), 1))
        by_elections = [by.riding for by in self.evidence.by_elections]
        widths[by_elections] = config.special_cases.by_election_error
        errors = replace(
            errors, local=errors.local * widths, unpolled=unpolled_rmse * self.unpolled
        )
        errors = with_estimate(errors, self.estimate)
        summed = ridings.regional(shares), ridings.national(shares)
        tables = {"votes": votes_table(config, ridings.region_names, *summed)}
        model = Model(config.party_axis, ridings, errors, config.seed, shares)
        return Setup(model, tables | dict(self.estimate.tables), tuple(steps))

    @cached_property
    def unpolled(self) -> Floats:
        """(region,) the part of `errors.unpolled` that each region gets."""
        return unpolled_parts(self.estimate, self.evidence.geography)

    def steps(self, sizes: Sizes) -> list[Step]:
        job, evidence, estimate = self.job, self.evidence, self.estimate
        steps = [
            Step("Last election", evidence.baseline.results.shares),
            Step("Newly running", self.swing.start),
            Step("Swing", self.swung),
        ]
        for key, change in self._changes.items():
            shares = predictors.nudged(steps[-1].shares, sizes[key] * change)
            name = key.removeprefix("predictors.").replace(".coefficient", "").replace("_", " ")
            steps.append(Step(name.capitalize(), shares, setting=key))
        steps.append(by_election_step(job, evidence, estimate, self.swing, steps[-1].shares))
        for _, cases in groupby(self.cases, lambda case: (case.kind, case.points is None)):
            steps += self._case_steps(steps[-1].shares, list(cases), sizes)
        # Last, since a riding's own poll has already measured its candidates.
        return [*steps, local_polls_step(evidence, estimate, steps[-1].shares)]

    @cached_property
    def _changes(self) -> dict[str, Floats]:
        """What one unit of each predictor does to the shares."""
        swing, values = self.swing, dict(self.evidence.predictors)
        if self.job.config.swing == "angular":
            pull = predictors.regional_pull(self.ridings, self.swung, swing.before, swing.after)
            lone = self.ridings.lone_regions[self.ridings.region_index, None]
            values = {"regional_pull": pull * ~lone} | values
        return {
            key: predictors.balanced(self.ridings, self.swung, value, ~swing.minor)
            for key, value in values.items()
        }

    @cached_property
    def cases(self) -> list[Case]:
        config, evidence = self.job.config, self.evidence
        results, found, present = evidence.baseline.results, [], self.swung.copy()
        if evidence.ballot is not None:
            rebased = new_baselines(self.job, evidence)  # its count has all this in it
            found = special_cases.cases_from_ballot(
                results, evidence.ballot, config.party_axis, self.swing.independents
            )
            found = [case for case in found if case.riding not in rebased]
            for riding, by in rebased.items():
                present[riding] = np.fmax(present[riding], by.shares)
        found += special_cases.absences(present, self.swing.runs, evidence.cases)
        leans = predictors.lean(self.ridings, results.shares)
        return special_cases.merge_cases(found, evidence.cases, leans, evidence.transfers)

    def _case_steps(self, shares: Floats, cases: list[Case], sizes: Sizes) -> Iterator[Step]:
        """One step for cases of a kind, and more where a riding has several."""
        config, kind = self.job.config, cases[0].kind
        key = f"special_cases.{kind}" if cases[0].points is None else ""
        while cases:
            shares, notes, later = shares.copy(), {}, []
            for case in cases:
                code = config.party_axis.codes[case.party]
                if case.riding in notes:
                    later.append(case)
                    continue
                if np.isnan(shares[case.riding, case.party]) and kind not in special_cases.ENTRIES:
                    self.job.problems.add(
                        config.adjustments or "adjustments",
                        f"{code} has no candidate in {self.ridings.names[case.riding]}, so its "
                        f"{kind} row cannot apply.",
                    )
                shares[case.riding] = special_cases.apply_case(
                    shares[case.riding], case, sizes.get(key, 0), self.evidence.transfers
                )
                notes[case.riding] = f"{code}, {case.note}".removesuffix(", ")
            name = kind.replace("_", " ").capitalize()
            yield Step(name, shares, notes, key if key in sizes else "")
            cases = later
