"""Warnings that a projection is not the one that its inputs were meant to give."""

from collections.abc import Sequence

import numpy as np

from writsim.ballot import Case
from writsim.config.load import Job
from writsim.election import Floats, Ridings, Votes
from writsim.names import listing
from writsim.pipeline.projected.evidence import Evidence
from writsim.pipeline.projected.swinging import Swing
from writsim.projection.starting_point import partial_slates

NOTABLE_VOTE = 2.0
SURGE_POINTS = 5.0
FEW_MEMBERS = 10


def warn_of_lost_votes(job: Job, evidence: Evidence, votes: Votes) -> None:
    config, national = job.config, votes.national
    if evidence.ballot is not None:
        vote = np.fmax(national, evidence.geography.weights @ np.nan_to_num(votes.regional))
        absent = ~evidence.ballot.runs.any(axis=0) & config.organised & (vote >= NOTABLE_VOTE)
        for party in np.flatnonzero(absent):
            job.problems.warnings.append(
                f"{config.party_axis.codes[party]} has {vote[party]:.0f}% of the vote but no row "
                f"in {config.candidates}, so it runs nowhere."
            )
    if config.votes and not np.isnan(national[config.organised]).any():
        last = evidence.baseline.results.ridings.national(evidence.baseline.results.shares)
        if (total := np.nansum(national)) < last[config.organised].sum() - 15:
            job.problems.warnings.append(
                f"The parties in `votes` total only {total:.0f}, and the rest counts as others."
            )


def warn_of_packed_votes(job: Job, evidence: Evidence, votes: Votes, swing: Swing) -> None:
    """A national figure alone cannot tell a regional party's surge from its spreading."""
    if evidence.ballot is not None:
        return
    config, geography = job.config, evidence.geography
    confined = (geography.weights @ geography.runs < 0.5) & np.isnan(votes.regional).all(axis=0)
    before, after = swing.before[:, :-1].max(axis=0), swing.after[:, :-1].max(axis=0)
    for party in np.flatnonzero(confined & config.organised & (after > 2 * before + SURGE_POINTS)):
        if not config.parties[code := config.party_axis.codes[party]].regions:
            regions = listing(np.compress(geography.runs[:, party], geography.regions))
            job.problems.warnings.append(
                f"{code} runs only in {regions}, so its national vote puts it on "
                f"{after[party]:.0f}% there. Give its `regions`, or its vote by region."
            )


def warn_of_missed_votes(job: Job, ridings: Ridings, votes: Votes, swung: Floats) -> None:
    """A party's few ridings may be unable to hold the vote that it is given."""
    config, summed, runs = job.config, ridings.national(swung), ~np.isnan(swung)
    missed = abs(summed - votes.national) > np.fmax(votes.national / 4, 1)
    few = partial_slates(ridings, runs) & runs.any(axis=0) & config.organised
    for party in np.flatnonzero(missed & few):
        job.problems.warnings.append(
            f"{config.party_axis.codes[party]} has {votes.national[party]:.1f}% of the vote, but "
            f"its {runs[:, party].sum():,} candidates add up to {summed[party]:.1f}%. Check its "
            "slate. If it is a regional party, give the baseline a region for it."
        )


def warn_of_retirements(job: Job, evidence: Evidence, cases: Sequence[Case]) -> None:
    count = sum(case.kind == "retiring" for case in cases)
    members = len(evidence.baseline.results.ridings)
    if job.config.candidates and count > max(members / 2, FEW_MEMBERS):
        job.problems.warnings.append(
            f"By {job.config.candidates}, {count:,} of {members:,} members are not "
            f"running again. Check its incumbents, and its names against {job.config.baseline}."
        )


def warn_of_another_national_vote(job: Job, evidence: Evidence, votes: Votes, swing: Swing) -> None:
    if job.config.votes and not np.isnan(votes.regional).all():
        summed = evidence.geography.weights @ swing.full_estimate()[0]
        if gaps := [
            f"{job.config.party_axis.codes[p]} {summed[p]:.1f} and not {votes.national[p]:.1f}"
            for p in np.flatnonzero(abs(summed - votes.national) > NOTABLE_VOTE)
        ]:
            job.problems.warnings.append(
                f"The regions in `votes` come before its national figures, and add up to "
                f"{listing(gaps)}. Change the regions too, or move them all with --shift."
            )
