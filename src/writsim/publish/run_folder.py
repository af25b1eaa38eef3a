"""A run's folder: its tables, a record of how it was made, and the model to replay it."""

import json
import platform
import zipfile
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import writsim
from writsim.config.schema import Config
from writsim.pipeline.forecast import Forecast
from writsim.problems import InputError
from writsim.publish.csv_text import read_csv, text_columns, write_csv
from writsim.publish.model_file import read_model, write_model
from writsim.publish.safe_write import MANIFEST, Writer, finish_interrupted, write_files, write_json

FORMAT_VERSION = 1
RECORD, MODEL = "run.json", "model.npz"


def run_files(forecast: Forecast) -> dict[str, Writer]:
    """Every file of a run, by name. Each what-if is a whole run, in a folder inside."""
    return {
        **{
            f"{folder}/{name}": write
            for folder, what_if in forecast.what_ifs.items()
            for name, write in run_files(what_if).items()
        },
        **{f"{name}.csv": partial(write_csv, table) for name, table in forecast.tables.items()},
        MODEL: partial(write_model, forecast.model),
        RECORD: partial(write_json, _record(forecast)),
    }


def write_run(
    forecast: Forecast,
    folder: Path,
    inputs: Iterable[Path] = (),
    extras: Mapping[str, Writer] | None = None,
) -> None:
    """Replace the run in a folder. A report of the old run goes with it."""
    files = run_files(forecast) | dict(extras or {})
    reported = [path.parent for path in folder.glob(f"scenarios/*/{MANIFEST}")]
    reported = [inner for inner in reported if (inner / RECORD).exists()]
    write_files(folder, "simulate", files, inputs=inputs, outdates=["report"])
    for inner in reported:
        # A run there that this one neither replaced nor removed is not a what-if of its own.
        if f"scenarios/{inner.name}" in forecast.what_ifs or not (inner / RECORD).exists():
            write_files(inner, "report", {})


def read_run(folder: str | Path) -> Forecast:
    """Open a run folder as the Forecast that wrote it."""
    folder = Path(folder)
    finish_interrupted(folder)
    if not (folder / RECORD).is_file():
        raise InputError(f"{folder}: not a run folder, as it has no {RECORD}. Run simulate first.")
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder}: written by a newer writsim. Upgrade to open it.")
        tables = record["text_columns"].items()
        run = Forecast(
            Config.model_validate(record["config"]),
            read_model(folder / MODEL),
            {name: read_csv(folder / f"{name}.csv", texts) for name, texts in tables},
            record["inputs"],
            tuple(record["warnings"]),
            tuple(record["notes"]),
        )
        for name in ("seats", "outcomes", "seat_distribution", "regions", "riding_parties"):
            if unknown := set(run[name]["party"].dropna()) - set(run.config.parties):
                raise ValueError(f"{name}.csv has the unknown party {min(unknown)}")
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(f"{folder}: damaged or edited ({error}). Run simulate again.") from None
    return run


def _record(forecast: Forecast) -> dict[str, Any]:
    config = forecast.config
    return {
        "format_version": FORMAT_VERSION,
        "name": config.name,
        "as_of": str(config.as_of),
        "horizon": config.horizon,
        "seed": config.seed,
        "simulations": config.simulations,
        "config": config.model_dump(mode="json"),
        **_party_vote_errors(forecast),
        "inputs": dict(forecast.inputs),
        "versions": {
            "writsim": writsim.__version__,
            "python": platform.python_version(),
            "numpy": np.__version__,
            "pandas": pd.__version__,
        },
        "warnings": forecast.warnings,
        "notes": forecast.notes,
        "text_columns": {name: text_columns(table) for name, table in forecast.tables.items()},
    }


def _party_vote_errors(forecast: Forecast) -> dict[str, Any]:
    """A party vote has a default error of its own, which the config's `errors` do not show."""
    model = forecast.model
    if not (model.party_list and (errors := model.party_list.errors)):
        return {}
    rmse = errors.regional[0, :-1].round(4).tolist()
    return {"party_vote_rmse": dict(zip(model.parties.codes, rmse, strict=True))}
