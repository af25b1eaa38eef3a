"""The Python API."""

import warnings
from pathlib import Path
from typing import Any

from writsim.config.load import ConfigSource, load
from writsim.pipeline.forecast import Forecast
from writsim.pipeline.prepare import prepare
from writsim.pipeline.scenarios import run_with_scenarios
from writsim.problems import InputError, WritsimError
from writsim.publish.run_folder import read_run, write_run

__all__ = ["Forecast", "InputError", "WritsimError", "check", "read_run", "simulate"]


def simulate(config: ConfigSource, *, out: str | Path | None = None, **settings: Any) -> Forecast:
    """Run a forecast, and return its tables as DataFrames: `.seats`, `.ridings` and the rest.

    `config` is a YAML file's path, or a mapping with the same keys. Keywords override its keys,
    and a DataFrame may stand for a table: `simulate("election.yaml", ridings=frame, seed=1)`.
    Nothing is written unless `out` names a folder. Bad input raises InputError.
    """
    job = load(config, settings)
    forecast = run_with_scenarios(job, prepare(job))
    for warning in forecast.warnings:
        warnings.warn(warning, stacklevel=2)
    if out is not None:
        write_run(forecast, Path(out), job.reader.paths)
    return forecast


def check(config: ConfigSource, **settings: Any) -> list[str]:
    """Every problem that would stop `simulate`. The list is empty if there is none."""
    try:
        prepare(load(config, settings))
    except InputError as error:
        return list(error.problems)
    return []
