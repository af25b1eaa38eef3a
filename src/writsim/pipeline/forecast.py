"""From a model to a forecast: run the engine once, and reduce its blocks to every table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from writsim.config.load import Job
from writsim.config.schema import Config
from writsim.election import Block, Ints, Model
from writsim.names import listing
from writsim.pipeline.prepare import coalition_members
from writsim.pipeline.setup import Setup
from writsim.simulation.engine import Engine, Progress, Reducer
from writsim.simulation.streams import BLOCK
from writsim.summary import counts
from writsim.summary.tables import Tables
from writsim.summary.tipping import tipping_points

# Tables that need every party's share in every riding cost several times what winners do, so a
# long run takes them from its first draws.
DETAIL_SIMULATIONS = 8 * BLOCK


@dataclass(frozen=True)
class Forecast:
    """A finished run. Each table is also an attribute, such as `forecast.seats`."""

    config: Config
    model: Model
    tables: Mapping[str, pd.DataFrame]
    inputs: Mapping[str, str]  # each input file's SHA-256
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name in self.__dict__.get("tables", {}):
            return self.tables[name]
        raise AttributeError(f"this forecast has no table named {name!r}")

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.tables[name]

    def __repr__(self) -> str:
        return f"<Forecast {self.config.name!r}: {', '.join(self.tables)}>"


def display_order(config: Config) -> Ints:
    """Indices on the party axis, in the order that the config lists the parties."""
    return np.array([config.party_axis.codes.index(code) for code in config.parties])


def run(
    job: Job,
    setup: Setup,
    progress: Progress | None = None,
    *,
    threads: int | None = None,
    details: bool = True,
) -> Forecast:
    """Simulate. Without `details`, leave out the tables that need every simulated share."""
    config, model = job.config, setup.model
    engine = Engine(model, threads)
    most = counts.most_seats(model)
    reducers: dict[str, Reducer] = {
        "wins": counts.wins,
        "seats": partial(counts.seats, most=most),
        "regions": partial(counts.regional_seats, offsets=counts.region_offsets(model)),
        "outcomes": counts.outcomes,
    }
    if config.coalitions:
        members = coalition_members(job)
        reducers["coalitions"] = partial(counts.coalitions, members=members, most=most)
    if details and not model.party_list:
        reducers["tipping_points"] = in_detail(partial(tipping_points, model=model))
    totals = engine.tally(reducers, config.simulations, progress)

    make = Tables(model, engine.projection, config.simulations, display_order(config))
    tables = {
        "seats": make.seats(totals["seats"]),
        "outcomes": make.outcomes(totals["outcomes"]),
        "seat_distribution": make.distribution(
            "party", list(config.parties), totals["seats"][make.order]
        ),
        "regions": make.regions(totals["regions"]),
        "ridings": make.ridings(totals["wins"]),
        "riding_parties": make.riding_parties(totals["wins"]),
    }
    if names := list(config.coalitions):
        tables["coalitions"] = make.coalitions(names, totals["coalitions"])
        histogram = totals["coalitions"][:, :-1]
        tables["coalition_distribution"] = make.distribution("coalition", names, histogram)
    if "tipping_points" in totals:
        tables["tipping_points"] = make.tipping_points(totals["tipping_points"])
    problems = replace(job.problems, notes=list(job.problems.notes))
    if (tied := engine.projection.tied).any():
        problems.notes.append(
            f"The projected lead is tied in {listing(model.ridings.names[tied])}. "
            "The Seat Projection settles each tie by a fixed lot."
        )
    return Forecast(
        config,
        model,
        tables | dict(setup.tables),
        dict(job.reader.digests),
        tuple(problems.warnings),
        tuple(problems.notes),
    )


def in_detail(reducer: Reducer) -> Reducer:
    """The reducer, over the first DETAIL_SIMULATIONS only."""

    def limited(block: Block) -> object:
        return reducer(block) if block.start < DETAIL_SIMULATIONS else None

    return limited
