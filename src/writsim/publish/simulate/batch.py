"""Many configs in one start-up: a folder for each, and one table that compares them."""

import os
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from writsim.config.load import load
from writsim.inputs.grid import clean
from writsim.names import listing
from writsim.pipeline.standings import FIGURES, standings
from writsim.problems import InputError, WritsimError
from writsim.publish.csv_text import write_csv
from writsim.publish.formats import format_files
from writsim.publish.headlines import headlines
from writsim.publish.run_folder import RECORD
from writsim.publish.safe_write import write_files
from writsim.publish.simulate.order import Order, make_plan, report_order, write_order
from writsim.publish.simulate.workers import Compute, each
from writsim.simulation.engine import cores

COLUMNS = ("config", "name", "as_of", "party", *FIGURES)
_DRAWING = threading.Lock()  # matplotlib's settings are shared between threads


@dataclass(frozen=True)
class Entry:
    config: Path
    label: str
    folder: Path

    @property
    def stale(self) -> list[str]:
        """A warning for a config that wrote nothing, if its folder could pass for its result."""
        found = os.path.isfile(self.folder / RECORD)  # noqa: PTH113 (it never raises)
        return [f"{self.folder} still holds an earlier run."] if found else []


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    rows: pd.DataFrame | None = None  # None where nothing was written
    headlines: dict[str, Any] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()
    error: str | None = None
    inputs: Sequence[Path] = ()

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "config": str(self.entry.config),
            "output": None if self.rows is None else str(self.entry.folder),
            "error": self.error,
            **self.headlines,
            "warnings": list(self.warnings),
        }


def entries(configs: Sequence[Path], out: Path | None, order: Order) -> list[Entry]:
    """Where each config's run goes. Configs of one name are told apart by their own folders."""
    stems = [config.stem if config.stem.strip(".") else config.name for config in configs]
    counts = Counter(stem.casefold() for stem in stems)
    found = []
    for config, stem in zip(configs, stems, strict=True):
        label = stem if counts[stem.casefold()] == 1 else f"{config.resolve().parent.name}-{stem}"
        folder = (out or Path("out")) / label
        if out is None:
            with suppress(InputError):  # it is reported when its turn comes
                job = load(config, order.overrides)
                folder = job.output if job.config.output else folder
        found.append(Entry(config, clean(label), folder))
    sharing: dict[str, list[Entry]] = {}
    for entry in found:
        sharing.setdefault(str(entry.folder.resolve()).casefold(), []).append(entry)
    if clashes := [group for group in sharing.values() if len(group) > 1]:
        raise InputError(*map(_clash, clashes))
    return found


def run_batch(batch: Sequence[Entry], order: Order) -> Iterator[Outcome]:
    """Each config's outcome, in order. One that fails does not stop the rest."""
    threads = 1 if order.scheduler else max(1, cores() // len(batch))
    return each(partial(_attempt, order=order, threads=threads), batch, order.scheduler)


def write_comparison(outcomes: Sequence[Outcome], folder: Path, order: Order) -> pd.DataFrame:
    """comparison.csv, from the configs that ran this time and no others."""
    rows = [outcome.rows for outcome in outcomes if outcome.rows is not None]
    table = pd.concat(rows, ignore_index=True) if rows else pd.DataFrame(columns=list(COLUMNS))
    if rows or (folder / "comparison.csv").exists():
        files = format_files({"comparison": table}, order.formats)
        files = {name.replace("tables.", "comparison."): write for name, write in files.items()}
        files = {"comparison.csv": partial(write_csv, table), **files}
        inputs = [path for outcome in outcomes for path in outcome.inputs]
        write_files(folder, "batch", files, inputs=inputs)
    return table


def _attempt(entry: Entry, compute: Compute, order: Order, threads: int) -> Outcome:
    try:
        return _simulate(entry, compute, order, threads)
    except (WritsimError, OSError, MemoryError) as error:
        problem = str(error) or "out of memory"
    except Exception as error:  # a fault that one config meets must not cost the others their runs
        problem = f"failed with {error!r}. Run it alone to see where."
    return Outcome(entry, error=problem, warnings=entry.stale)


def _simulate(entry: Entry, compute: Compute, order: Order, threads: int) -> Outcome:
    plan = make_plan(load(entry.config, order.overrides), order)
    forecast = compute(partial(plan.run, threads=threads))
    warnings, config, inputs = forecast.warnings, forecast.config, plan.job.reader.paths
    if order.strict and warnings:
        return Outcome(entry, warnings=[*warnings, *entry.stale])
    write_order(forecast, entry.folder, inputs, order)
    with _DRAWING:
        report_order(entry.folder, order)
    rows = standings(forecast).assign(config=entry.label, name=config.name, as_of=str(config.as_of))
    return Outcome(
        entry, rows[list(COLUMNS)], headlines(forecast), warnings, forecast.notes, inputs=inputs
    )


def _clash(group: Sequence[Entry]) -> str:
    configs = listing(entry.config for entry in group)
    return f"{configs} would all be written to {group[0].folder}. Rename or leave out all but one."
