"""From a model to a forecast: run the engine once, and reduce its blocks to every table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from writsim.config.load import Job
from writsim.config.schema import Config
from writsim.election import Ints, Model
from writsim.names import listing
from writsim.pipeline.forecast_tables import plan
from writsim.pipeline.setup import Setup
from writsim.simulation.engine import Engine, Progress
from writsim.summary.tables import Tables


@dataclass(frozen=True)
class Forecast:
    """A finished run. Each table is also an attribute, such as `forecast.seats`."""

    config: Config
    model: Model
    tables: Mapping[str, pd.DataFrame]
    inputs: Mapping[str, str]  # each input file's SHA-256
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    what_ifs: Mapping[str, "Forecast"] = field(default_factory=dict)  # by folder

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
    make = Tables(model, engine.projection, config.simulations, display_order(config))
    planned = {next(iter(count.tables)): count for count in plan(job, make, details)}
    reducers = {key: count.reducer for key, count in planned.items()}
    totals = engine.tally(reducers, config.simulations, progress)
    tables = {
        name: lay_out(totals[key])
        for key, count in planned.items()
        for name, lay_out in count.tables.items()
    }
    notes = list(job.problems.notes)
    if (tied := engine.projection.tied).any():
        notes.append(
            f"The projected lead is tied in {listing(model.ridings.names[tied])}. "
            "The Seat Projection settles each tie by a fixed lot."
        )
    return Forecast(
        config,
        model,
        tables | dict(setup.tables),
        dict(job.reader.digests),
        tuple(job.problems.warnings),
        tuple(notes),
    )
