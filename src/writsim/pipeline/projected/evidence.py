"""Everything that a projection is made from, read and checked together."""

from dataclasses import dataclass

import numpy as np

from writsim.ballot import Ballot, ByElection, Case
from writsim.config.load import Job
from writsim.election import Errors, Flags, Floats, Geography, Votes
from writsim.inputs.adjustments import read_adjustments
from writsim.inputs.candidates import read_candidates
from writsim.inputs.joins import UNKNOWN
from writsim.names import listing
from writsim.pipeline.errors import resolve_errors
from writsim.pipeline.projected.baseline import Baseline, allowed_regions, read_baseline
from writsim.pipeline.projected.predictors import read_predictors
from writsim.pipeline.votes.estimate import read_source
from writsim.pipeline.votes.polling import PollContext, Polling


@dataclass(frozen=True)
class Evidence:
    baseline: Baseline
    geography: Geography
    allowed: Flags  # (region, party) where each party may run
    source: Polling | Votes
    ballot: Ballot | None
    cases: list[Case]
    by_elections: list[ByElection]
    transfers: Floats  # (from party, to party) fractions
    like: dict[int, int]
    errors: Errors
    predictors: dict[str, Floats]


def independents(job: Job) -> Flags:
    config = job.config
    return np.array([config.parties[code].independent for code in config.party_axis.codes])


def read_evidence(job: Job) -> Evidence:
    config, reader = job.config, job.reader
    assert config.baseline is not None
    axis, names = config.party_axis, config.party_names
    baseline = read_baseline(job, config.baseline)
    ridings, index = baseline.results.ridings, baseline.index
    ballot, source, adjustments = None, None, None
    if config.candidates:
        with job.problems.carry_on():
            ballot = read_candidates(
                reader,
                config.candidates,
                index,
                axis,
                names,
                baseline.results.shares,
                baseline.unlisted,
            )
    if config.adjustments:
        with job.problems.carry_on():
            adjustments = read_adjustments(
                reader,
                config.adjustments,
                index,
                axis,
                names,
                config.as_of,
                config.date_order,
            )
    allowed = allowed_regions(job, ridings.region_names)
    geography = _geography(job, baseline, ballot, allowed)

    def find_riding(text: str) -> str | None:
        return None if (row := index.find(text)) == UNKNOWN else str(ridings.ids[row])

    with job.problems.carry_on():
        context = PollContext(geography, list(baseline.subregions), find_riding)
        source = read_source(job, context)
    transfers, like, errors = _transfers(job), _like(job), resolve_errors(job, ridings)
    predictors = read_predictors(job, baseline)
    cases, by_elections = adjustments or ([], [])
    for case in (case for case in cases if case.kind == "independent"):
        code = axis.codes[case.party]
        if (
            baseline.results.shares[case.riding, case.party] > 0
            and not config.parties[code].independent
        ):
            job.problems.add(
                config.adjustments or "",
                f"the independent in {ridings.names[case.riding]} has the party {code}. Give the "
                f"code that independents run under, such as IND, and {code} as from_party.",
            )
    job.problems.stop_if_any()
    assert source is not None
    _note_unlisted(job, baseline)
    return Evidence(
        baseline,
        geography,
        allowed,
        source,
        ballot,
        cases,
        by_elections,
        transfers,
        like,
        errors,
        predictors,
    )


def _geography(job: Job, baseline: Baseline, ballot: Ballot | None, allowed: Flags) -> Geography:
    ridings, shares = baseline.results.ridings, baseline.results.shares
    ran = ridings.regional((~np.isnan(shares)).astype(float)) > 0
    listed = np.array([bool(job.config.parties[c].regions) for c in job.config.party_axis.codes])
    runs = ran | ~ran.any(axis=0) | listed
    if ballot is not None:
        runs = ridings.regional(ballot.runs.astype(float)) > 0
    weights = ridings.region_voters / ridings.region_voters.sum()
    return Geography(ridings.region_names, weights, ridings.regional(shares), runs & allowed)


def _transfers(job: Job) -> Floats:
    transfers = np.zeros((len(job.config.parties),) * 2)
    for old, parts in job.config.transfers.items():
        row = job.party(old, ("transfers", old))
        for new, percent in parts.items():
            column = job.party(new, ("transfers", old, new))
            if row is not None and column is not None:
                transfers[row, column] = percent / 100
    return transfers


def _like(job: Job) -> dict[int, int]:
    like = {}
    for column, code in enumerate(job.config.party_axis.codes):
        if model := job.config.parties[code].like:
            like[column] = job.party(model, ("parties", code, "like")) or 0
    return like


def _note_unlisted(job: Job, baseline: Baseline) -> None:
    """A party that won seats but is not listed may be a listed one under another code."""
    config, results = job.config, baseline.results
    winners = sorted(set(results.winners) - set(config.parties))
    new = [
        code
        for code, shares in zip(config.party_axis.codes, results.shares.T, strict=True)
        if np.isnan(shares).all()
        and not (config.parties[code].pooled or config.parties[code].independent)
    ]
    if winners:
        message = f"{listing(winners)} won seats in {config.baseline}, but counts as others here."
        if new:
            job.problems.warnings.append(
                f"{message} If it is now {' or '.join(new)}, say so with `formerly` in `parties`."
            )
        else:
            job.problems.notes.append(f"{message} Add it to `parties` to let it win.")
    elif new:
        job.problems.notes.append(f"{listing(new)} has no votes in {config.baseline}: a new party.")
