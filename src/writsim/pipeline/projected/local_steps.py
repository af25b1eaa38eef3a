"""Steps for what has been measured below the region: by-elections, and polls of small areas."""

import numpy as np

from writsim.ballot import ByElection
from writsim.config.load import Job
from writsim.election import NATIONAL, Floats
from writsim.pipeline.projected.evidence import Evidence
from writsim.pipeline.projected.swinging import Swing
from writsim.pipeline.setup import Estimate, Step
from writsim.pipeline.votes.polling import Polling
from writsim.projection.moves import make_room


def new_baselines(job: Job, evidence: Evidence) -> dict[int, ByElection]:
    """The latest by-election of each riding where any has taken the seat."""
    codes, winners = job.config.party_axis.codes, evidence.baseline.results.winners
    latest: dict[int, ByElection] = {}
    for by in evidence.by_elections:
        if by.riding in latest or codes[int(np.nanargmax(by.shares))] != winners[by.riding]:
            latest[by.riding] = by
    return latest


def by_election_step(
    job: Job, evidence: Evidence, estimate: Estimate, swing: Swing, shares: Floats
) -> Step:
    shares = shares.copy()
    notes = {
        by.riding: f"{by.date}, which widens the local error. {by.note}".strip()
        for by in evidence.by_elections
    }
    for riding, by in new_baselines(job, evidence).items():
        result = by.shares * 100 / max(float(np.nansum(by.shares)), 100)
        now = swing.regional(estimate.votes)
        swung = swing.swung(result[None], _vote_then(job, evidence, swing, by, now), now, [riding])
        # A party that sat it out, or that the row leaves blank, keeps its projection.
        unreported = np.where(np.isnan(result), shares[riding], np.nan)
        if np.nansum(unreported) > 100 - np.nansum(swung):
            swung *= 100 / np.nansum(swung)
            swung = make_room(swung, unreported[None])
        shares[riding] = np.where(np.isnan(result), unreported, swung[0])
        notes[riding] += " The seat changed hands, so this is its baseline."
    return Step("By-election", shares, notes)


def _vote_then(job: Job, evidence: Evidence, swing: Swing, by: ByElection, now: Floats) -> Floats:
    source = evidence.source
    if by.region_then is not None:
        return np.where(np.isnan(then := np.append(by.region_then, np.nan)), now, then)
    if isinstance(source, Polling) and (found := source.average_near(by.date)):
        return swing.regional(found.votes)
    job.problems.add(
        by.where,
        f"this seat changed hands, but no poll is near enough to {by.date} to swing it from. Add a "
        "`region_then` row, with the same riding and date, that gives the region's vote then.",
    )
    return now


def local_polls_step(evidence: Evidence, estimate: Estimate, shares: Floats) -> Step:
    """Move each smaller area toward its own polls, by their weight against its region's."""
    baseline, ridings = evidence.baseline, evidence.baseline.results.ridings
    areas = estimate.average.areas if estimate.average else {}
    rows_of = {
        area: baseline.rows_of(area)
        for area in areas
        if area != NATIONAL and area not in ridings.region_names
    }
    shares = shares.copy()
    notes: dict[int, str] = {}
    withdrawn = [(case.riding, case.party) for case in evidence.cases if case.kind == "withdrawn"]
    for area, rows in sorted(rows_of.items(), key=lambda item: (-len(item[1]), item[0])):
        # A region that is polled little, or not at all, rests on at most one national poll.
        rivals = [areas[name].log_weight for name in set(ridings.regions[rows]) if name in areas]
        rival, own = np.max([np.minimum(areas[NATIONAL].log_weight, 0), *rivals]), areas[area]
        part = np.exp(own.log_weight.max() - np.logaddexp(own.log_weight.max(), rival))
        if len(rows) == 1:  # its poll knows of a candidate that the last election did not
            enters = np.isnan(shares[rows[0]]) & (own.shares > 0)
            enters[[party for riding, party in withdrawn if riding == rows[0]]] = False
            shares[rows[0], enters & (evidence.ballot is None)] = 0
        voters = ridings.turnout[rows]
        now = voters @ np.nan_to_num(shares[rows]) / voters.sum()
        absent = float(np.nansum(own.shares[np.isnan(shares[rows]).all(axis=0)]))
        gap = own.shares * 100 / max(100 - absent, 1e-9) - now
        shares[rows] = make_room(shares[rows], (shares[rows] + part * gap).clip(0))
        name = area if area in baseline.subregions else ridings.names[rows[0]]
        notes |= dict.fromkeys(rows.tolist(), f"polls of {name}, at {part:.0%} of the weight")
    return Step("Local polls", shares, notes)
