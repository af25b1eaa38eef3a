"""Everything that a projection is made from, read and checked together."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from writsim.ballot import LOSSES, Ballot, ByElection, Case
from writsim.config.load import Job
from writsim.election import NATIONAL, Errors, Flags, Floats, Geography, Votes
from writsim.inputs.adjustments import read_adjustments
from writsim.inputs.candidates import read_candidates
from writsim.inputs.headers import INDEPENDENT, OTHERS
from writsim.inputs.joins import UNKNOWN
from writsim.names import listing, name_key
from writsim.pipeline.errors import resolve_errors
from writsim.pipeline.projected.baseline import Baseline, allowed_regions, read_baseline
from writsim.pipeline.projected.predictors import read_predictors
from writsim.pipeline.votes.estimate import read_source
from writsim.pipeline.votes.polling import PollContext, Polling
from writsim.projection.starting_point import scattered

FEW_SEATS = 0.02  # of the house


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

    def region_of(area: str) -> str:
        whole = area == NATIONAL or area in ridings.region_names
        return area if whole else str(ridings.regions[baseline.rows_of(area)[0]])

    with job.problems.carry_on():
        context = PollContext(geography, list(baseline.subregions), find_riding, region_of)
        source = read_source(job, context)
    transfers, like, errors = _transfers(job), _like(job), resolve_errors(job, ridings)
    predictors = read_predictors(job, baseline)
    cases, by_elections = adjustments or ([], [])
    _check_independents(job, baseline, cases)
    _check_unlisted(job, baseline)
    _check_signs(job)
    job.problems.stop_if_any()
    assert source is not None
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


def known_slates(baseline: Baseline, ballot: Ballot | None) -> Flags:
    """(riding, party) who is on the ballot, or who was last time where no table says."""
    return ~np.isnan(baseline.results.shares) if ballot is None else ballot.runs


def _geography(job: Job, baseline: Baseline, ballot: Ballot | None, allowed: Flags) -> Geography:
    ridings, shares = baseline.results.ridings, baseline.results.shares
    slates = known_slates(baseline, ballot)
    runs = ridings.regional(slates.astype(float)) > 0
    # A few candidates do not make a regional party, whose national vote is all in their regions.
    anywhere = scattered(ridings, slates, shares) & job.config.organised & runs.any(axis=0)
    if ballot is None:
        listed = [bool(job.config.parties[code].regions) for code in job.config.party_axis.codes]
        anywhere |= ~runs.any(axis=0) | np.array(listed)
    runs |= anywhere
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


def _check_independents(job: Job, baseline: Baseline, cases: list[Case]) -> None:
    config, results = job.config, baseline.results
    for case in cases:
        ran = results.shares[case.riding, case.party] > 0
        if case.kind == "independent" and ran and config.organised[case.party]:
            code = config.party_axis.codes[case.party]
            job.problems.add(
                config.adjustments or "",
                f"the independent in {results.ridings.names[case.riding]} has the party {code}. "
                f"Give the code for independents, such as IND, and {code} as from_party.",
            )


def _check_signs(job: Job) -> None:
    for kind in LOSSES:
        keys, size = ("special_cases", kind), getattr(job.config.special_cases, kind)
        if size >= 1 and keys not in job.document.fitted:
            job.add(keys, f"this is what the party gains. For a loss, write -{size:g}.")


def _check_unlisted(job: Job, baseline: Baseline) -> None:
    """A party that won seats but is not listed may be a listed one under another code."""
    config, results = job.config, baseline.results
    won = Counter(party for party in results.winners if party not in config.parties)
    new = config.parties_without(results.shares)
    large = [
        party
        for party, seats in sorted(won.items())
        if seats > FEW_SEATS * len(results.ridings) and name_key(party) not in INDEPENDENT + OTHERS
    ]
    if new and large:
        job.add(
            ("parties",),
            f"{listing(new)} has no votes in {config.baseline}, where {listing(large)} won seats "
            f"but is not listed. If they are one party, write {new[0]}: {{formerly: {large[0]}}}. "
            f"If not, list {large[0]} too, with `pooled: true` if it no longer runs.",
        )
    if won:
        job.problems.notes.append(
            f"{listing(sorted(won))} won seats in {config.baseline}, but counts as others here. "
            "Add it to `parties` to let it win."
        )
    if new:
        job.problems.notes.append(f"{listing(new)} has no votes in {config.baseline}: a new party.")
