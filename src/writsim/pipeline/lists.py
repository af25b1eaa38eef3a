"""A house with list seats: the party vote, and electorates that are stated or simulated."""

from dataclasses import replace

import numpy as np

from writsim.config.load import Job
from writsim.config.systems import ListSeatSettings
from writsim.election import NATIONAL, Chances, Errors, Model, Ridings, whole_country
from writsim.inputs.electorates import read_electorates
from writsim.inputs.ridings import LOWEST_TOTAL
from writsim.names import listing
from writsim.pipeline.errors import rmse_table
from writsim.pipeline.setup import Setup, Step
from writsim.pipeline.votes import estimate as votes

# The poll average's miss in a national vote, measured by benchmarks/trend_accuracy.py.
NATIONAL_RMSE = 1.8


def from_party_vote(job: Job, settings: ListSeatSettings) -> Setup:
    """A model with no map of shares: `polls` or `votes`, and perhaps the electorates' chances."""
    config, electorates = job.config, None
    if settings.electorates:
        with job.problems.carry_on():
            electorates = read_electorates(
                job.reader, settings.electorates, config.party_axis, config.party_names
            )
    nation = _party_vote(job, whole_country())
    if electorates is None:
        return _with_rules(job, settings, nation, nation.model)
    ridings, probabilities = electorates
    local = np.zeros((len(ridings), len(config.parties) + 1))
    errors = replace(nation.model.errors, local=local, vote_draws=None)
    chances = Chances(probabilities, settings.correlation)
    model = Model(config.party_axis, ridings, errors, config.seed, chances=chances)
    return _with_rules(job, settings, Setup(model, nation.tables), nation.model)


def with_list_seats(job: Job, settings: ListSeatSettings, setup: Setup) -> Setup:
    """Top up a simulation of ridings. Their shares sum to the party vote, unless it is given."""
    config = job.config
    if settings.electorates:
        job.add(
            ("list_seats", "electorates"),
            "the electorates are already simulated from `ridings`, `baseline` or `odds`. "
            "Give one or the other.",
        )
    if config.odds or (config.ridings and (config.votes or config.polls)):
        nation = _party_vote(job, setup.model.ridings)
        setup = replace(setup, tables={**setup.tables, **nation.tables})
        return _with_rules(job, settings, setup, nation.model)
    if not setup.model.ridings.has_turnout:
        job.problems.notes.append(
            f"There is no turnout column, so all {config.words.ridings} weigh the same in the "
            "party vote."
        )
    return _with_rules(job, settings, setup, None)


def _party_vote(job: Job, ridings: Ridings) -> Setup:
    """The party vote as a model of its own: one race, with a regional error and no local one."""
    config, codes = job.config, job.config.party_axis.codes
    errors = _national_errors(job, ridings)
    if not (config.votes or config.polls or job.problems.errors):
        job.add(("list_seats",), "list seats need a party vote. Give `polls` or `votes`.")
        job.problems.stop_if_any()
    estimate = votes.estimate_votes(job, votes.read_source(job, votes.whole_country(config)))
    vote, key = estimate.votes.national, "polls" if config.polls else "votes"
    has_list, total = job.config.organised, float(np.nansum(vote))
    if missing := [codes[party] for party in np.flatnonzero(np.isnan(vote) & has_list)]:
        job.add(
            (key,),
            f"no party vote for {listing(missing)}. Give one, or mark a party that has no list "
            "`independent: true`.",
        )
    elif total < LOWEST_TOTAL:
        job.problems.warnings.append(
            f"The party vote totals {total:.1f}. The rest counts as votes for parties that win "
            "no seat, which makes the threshold harder to pass."
        )
    shares = np.where(has_list, np.nan_to_num(vote), vote)[None] * (100 / max(total, 100))
    if not missing and not (shares[0, has_list] > 0).any():
        job.add((key,), "no party with a list has any votes.")
    errors = votes.with_estimate(errors, estimate)
    model = Model(config.party_axis, whole_country(), errors, config.seed, shares)
    table = votes.votes_table(config, (NATIONAL,), shares, shares[0], estimate.bands)
    return Setup(model, {"votes": table, **estimate.tables}, (Step("Party vote", shares),))


def _national_errors(job: Job, ridings: Ridings) -> Errors:
    """The user's regional errors, averaged by turnout. A nation's default is under a region's."""
    settings = job.config.errors
    given = settings.regional if "regional" in settings.model_fields_set else {}
    if isinstance(given, dict):
        settings = settings.model_copy(update={"regional": {"default": NATIONAL_RMSE} | given})
    national = replace(job, config=job.config.model_copy(update={"errors": settings}))
    by_region = rmse_table(national, "regional", ridings.region_names)
    rmse = np.average(by_region, axis=0, weights=ridings.region_voters)[None]
    return Errors(rmse, np.zeros_like(rmse), np.array(0.0), settings.zero_sum)


def _with_rules(job: Job, settings: ListSeatSettings, setup: Setup, nation: Model | None) -> Setup:
    model, has_list = setup.model, job.config.organised
    if not has_list.any():
        job.add(("parties",), "every party is pooled or independent, so none has a list.")
    if (electorates := int(model.ridings.seats.sum())) > settings.seats:
        job.add(
            ("list_seats", "seats"),
            f"{settings.seats} is fewer than the {electorates} electorates. "
            "Give the size of the whole house, electorates included.",
        )
    rules = settings.rules(has_list)
    if nation:
        rules = replace(rules, vote=nation.strengths[0], errors=nation.errors)
    return replace(setup, model=replace(model, party_list=rules))
