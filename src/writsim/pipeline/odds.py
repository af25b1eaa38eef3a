"""A model from bookmakers' odds, which keeps each riding's chances."""

import numpy as np

from writsim.config.load import Job
from writsim.config.systems import OddsSettings
from writsim.election import Chances, Floats, Model
from writsim.inputs.odds import MANY_CANDIDATES, Runners, read_odds
from writsim.inputs.runners import refuse_repeated_runners
from writsim.names import listing, name_key, suggestion
from writsim.pipeline.errors import resolve_errors
from writsim.pipeline.setup import Setup
from writsim.projection.odds import Books


def from_odds(job: Job, settings: OddsSettings) -> Setup:
    config, parties = job.config, job.config.party_axis
    runners = read_odds(job.reader, settings.file)
    table, ridings = runners.table, runners.ridings
    errors = resolve_errors(job, ridings)
    found = {party: config.party_index(party) for party in dict.fromkeys(runners.parties)}
    for party in (party for party, column in found.items() if column is None and party):
        table.add(
            np.argmax(runners.parties == party),
            f"party {party!r} has a price but is not in `parties`. Add it there, or correct it. "
            f"{suggestion(party, parties.codes)}",
        )
    codes = {party: "" if at is None else parties.codes[at] for party, at in found.items()}
    many = {name_key(parties.codes[at]) for at in np.flatnonzero(~config.organised)}
    named = np.array([codes[party] for party in runners.parties], dtype=object)
    refuse_repeated_runners(table, runners.places, named, {*many, *MANY_CANDIDATES})
    books = full_books(runners)

    cells = runners.places, np.array([found[party] for party in runners.parties])
    chances, runs = np.zeros((2, len(ridings), len(parties.codes)))
    np.add.at(chances, cells, books.chances(settings.phi))
    runs[cells] = 1
    chances = np.where(runs, _without_pooled(job, runners, chances), np.nan)
    stated = Chances(chances, settings.correlation)
    if (open_seats := stated.unnamed > 0).any():
        job.problems.warnings.append(
            f"{settings.file} has only one price in {listing(ridings.names[open_seats])}. When "
            "that runner loses, the seat counts for no party, so the others' totals run low."
        )
    return Setup(Model(parties, ridings, errors, config.seed, chances=stated))


def full_books(runners: Runners) -> Books:
    """The prices as books. Any problem found so far stops the job here."""
    books = Books(runners.places, runners.implied)
    if books.lone.all():
        runners.table.problems.add(
            runners.table.name,
            "every riding has a lone price. A lone price is judged by the full books in the same "
            "file, so add some ridings with a price for each runner.",
        )
    runners.table.problems.stop_if_any()
    return books


def _without_pooled(job: Job, runners: Runners, chances: Floats) -> Floats:
    """A pooled party never wins, so its chance goes to its rivals."""
    pooled, names = job.config.party_axis.pooled, runners.ridings.names
    kept: Floats = np.where(pooled, 0, chances)
    if (empty := ~kept.any(axis=1)).any():
        job.problems.add(
            runners.table.name,
            f"only pooled parties have a price in {listing(names[empty])}, and they never win. "
            "Give the candidate's own party.",
        )
        job.problems.stop_if_any()
    if (serious := chances[:, pooled].sum(axis=1) > 0.01).any():
        job.problems.warnings.append(
            f"A pooled party has a real chance in {listing(names[serious])}. It never wins, so its "
            "chance goes to its rivals. To let it win, take `pooled` off it."
        )
    return np.asarray(kept * (chances.sum(axis=1) / kept.sum(axis=1))[:, None])
