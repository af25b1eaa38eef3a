"""The vote estimate: from `votes`, the poll average or the poll trend."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from writsim.config.load import Job
from writsim.config.schema import Config
from writsim.election import NATIONAL, Errors, Floats, Geography, Votes
from writsim.inputs.ridings import HIGHEST_TOTAL
from writsim.inputs.votes import area_lookup, read_votes
from writsim.names import name_key, suggestion
from writsim.pipeline.setup import Estimate
from writsim.pipeline.votes.polling import PollContext, Polling
from writsim.polls.average import implied_national

DRIFT_DAYS = 120  # past this, polls were no further from the eve's for being older


def whole_country(config: Config) -> PollContext:
    """The context of a vote with no baseline and no regions."""
    runs = np.ones((1, len(config.parties)), dtype=bool)
    return PollContext(Geography((NATIONAL,), np.ones(1), None, runs))


def read_source(job: Job, context: PollContext) -> Polling | Votes:
    """The config's polls or votes. Problems go to the job."""
    config = job.config
    if config.polls and config.votes:
        job.add(("votes",), "give `votes` or `polls`, not both.")
    if config.polls:
        return Polling.read(job, context)
    if not config.votes and not job.problems.errors:
        job.add((), "nothing says how the vote stands. Give `polls: {file: FILE}` or `votes`.")
    return _given_votes(job, context.geography)


def estimate_votes(job: Job, source: Polling | Votes) -> Estimate:
    job.problems.stop_if_any()
    if isinstance(source, Votes):
        return Estimate(source)
    config = job.config
    source.check()
    job.problems.stop_if_any()
    found = source.average(config.as_of)
    if config.election_date and config.election_date < config.as_of:
        job.add(("election_date",), f"it is before the as-of date, {config.as_of}. Set `as_of`.")
        job.problems.stop_if_any()
    if source.settings.method == "trend":
        from writsim.pipeline.votes.trend import estimate

        return replace(estimate(job, source), average=found)
    # The errors were measured on the eve, so only the days before it add to them.
    days = max((config.election_date - config.as_of).days - 1, 0) if config.election_date else 0
    tables = {"poll_weights": source.weights_table(found)}
    return Estimate(
        found.votes,
        tables,
        drift=source.settings.drift * min(days, DRIFT_DAYS) ** 0.5,
        average=found,
    )


def with_estimate(errors: Errors, estimate: Estimate) -> Errors:
    """The errors, once the way that the vote was estimated has had its say."""
    regional = errors.regional if estimate.shared_rmse is None else estimate.shared_rmse
    regional = np.broadcast_to(np.hypot(regional, estimate.drift), errors.regional.shape).copy()
    return replace(errors, regional=regional, vote_draws=estimate.votes.draws)


def unpolled_parts(estimate: Estimate, geography: Geography) -> Floats:
    """(region,) 0 for a region with recent polls or a stated vote, up to 1 for one with nothing."""
    known = (~np.isnan(estimate.votes.regional)).any(axis=1).astype(float)
    if estimate.average and estimate.votes.draws is None:  # a trend's draws allow for it already
        areas = estimate.average.areas
        known *= [areas[name].freshness if name in areas else 0 for name in geography.regions]
    # The larger a region's part of the nation, the less it can depart from it.
    parts: Floats = np.sqrt((1 - known) * (1 - geography.weights).round(12))
    return parts


def votes_table(
    config: Config,
    regions: Sequence[str],
    regional: Floats,
    national: Floats,
    bands: tuple[Floats, Floats] | None = None,
) -> pd.DataFrame:
    """A row for each area and party with a share, the nation first."""
    names = np.array([*regions, NATIONAL], dtype=object)
    areas = [len(regions), *(row for row, name in enumerate(regions) if name != NATIONAL)]
    codes = config.party_axis.codes
    shares = np.vstack([regional, national])
    cells = [(a, p) for a in areas for p in map(codes.index, config.parties) if shares[a, p] > 0]
    rows, columns = np.array(cells, dtype=np.intp).reshape(-1, 2).T
    table = {"region": names[rows], "party": np.array(codes, dtype=object)[columns]}
    figures = {"share": shares} | dict(zip(("low", "high"), bands or (), strict=False))
    return pd.DataFrame(table | {key: v[rows, columns].round(4) for key, v in figures.items()})


def _given_votes(job: Job, geography: Geography) -> Votes:
    config = job.config
    if isinstance(config.votes, str):
        axis, names = config.party_axis, config.party_names
        given = read_votes(job.reader, config.votes, geography.regions, axis, names)
    else:
        given = _votes_in_config(job, config.votes or {}, geography)
    blank = np.full(len(config.parties), np.nan)
    regional = np.array([given.get(region, blank) for region in geography.regions])
    national = given.get(NATIONAL, blank)
    return Votes(
        regional, np.where(np.isnan(national), implied_national(geography, regional), national)
    )


def _votes_in_config(
    job: Job, votes: dict[str, dict[str, float | None]], geography: Geography
) -> dict[str, Floats]:
    regions = geography.regions
    last = 0 if geography.last is None else geography.weights @ geography.last
    lookup, given = area_lookup(regions), {}
    for text, figures in votes.items():
        shares = np.full(len(job.config.parties), np.nan)
        for party, share in figures.items():
            if (column := job.party(party, ("votes", text, party))) is not None:
                shares[column] = share
        total = round(float(np.nansum(shares)), 8)
        # What these parties had last time, to tell fractions from the shares of small parties.
        expected = 100 if geography.last is None else np.sum(last * ~np.isnan(shares))
        if (area := lookup.get(name_key(text))) is None:
            hint = suggestion(text, [*regions, NATIONAL])
            job.add(("votes", text), f"unknown region {text!r}. {hint}")
        elif total > HIGHEST_TOTAL or (0 < total <= 1.03 and expected > 10):
            job.add(
                ("votes", text),
                f"shares total {total:g}. Give points (42, not 0.42) that total at most 100.",
            )
        else:
            given[area] = shares * 100 / max(total, 100)
    return given
