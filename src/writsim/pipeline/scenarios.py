"""What-ifs: the same draws, run again on a moved vote, and set beside the main forecast."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from writsim.config.load import Job
from writsim.config.publishing import Shift, shift_text
from writsim.election import Floats, Model
from writsim.names import listing
from writsim.pipeline.forecast import Forecast, run
from writsim.pipeline.setup import Setup
from writsim.pipeline.shifts import scenario_points, shift_points, shifted_model
from writsim.pipeline.standings import odds_label, standings
from writsim.simulation.engine import Progress

WHAT_IF = " (what if: "  # in a what-if's name, between its forecast's and its own
NOTABLE_SHORTFALL = 0.25  # points of a region's vote


@dataclass(frozen=True)
class WhatIf:
    name: str
    text: str
    folder: str  # inside the run's
    points: Floats  # (region, party)


def plan_what_ifs(job: Job, model: Model | None, shift: Shift) -> list[WhatIf]:
    """The config's scenarios, and one more from `shift`. Problems are left in the job."""
    planned = [
        (name, shift_text(job.config.scenarios[name]), name, points)
        for name, points in scenario_points(job, model).items()
    ]
    if shift:
        text, complain = shift_text(shift), partial(job.problems.add, "--shift")
        if text in job.config.scenarios:
            complain(f"the config already has a scenario named {text!r}.")
        planned.insert(0, (text, text, "shift", shift_points(job, model, shift, complain)))
    folders = folder_names(stem for _, _, stem, _ in planned)
    return [
        WhatIf(name, text, f"scenarios/{folder}", points)
        for (name, text, _, points), folder in zip(planned, folders, strict=True)
    ]


def run_with_scenarios(
    job: Job,
    setup: Setup,
    progress: Progress | None = None,
    *,
    threads: int | None = None,
    what_ifs: Sequence[WhatIf] | None = None,
) -> Forecast:
    """The main forecast, with the tables `scenarios` and `scenario_flips` where there are any."""
    if what_ifs is None:
        what_ifs = plan_what_ifs(job, setup.model, {})
        job.problems.stop_if_any()
    main = run(job, setup, progress, threads=threads)
    if not what_ifs:
        return main
    runs, rows, flips, notes = {}, [], [], list(main.notes)
    # The setup's other tables describe the vote before it moved.
    layout = {name: table for name, table in setup.tables.items() if name == "layout"}
    for what_if in what_ifs:
        model = shifted_model(setup.model, what_if.points)
        # A name of its own, so that its report can never pass for the forecast's.
        renamed = {"name": f"{job.config.name}{WHAT_IF}{what_if.name})", "scenarios": {}}
        moved = replace(job, config=job.config.model_copy(update=renamed))
        forecast = run(moved, Setup(model, layout), progress, threads=threads)
        origin = f"A what-if, not the forecast: the vote is moved by {what_if.text}."
        runs[what_if.folder] = replace(forecast, notes=(origin, *forecast.notes))
        rows.append(_beside(main, forecast, what_if))
        flips.append(_flips(main, forecast, what_if))
        notes += [f"{what_if.name}: {note}" for note in _shortfalls(setup.model, model, what_if)]
    tables = {
        **main.tables,
        "scenarios": pd.concat(rows, ignore_index=True),
        "scenario_flips": pd.concat(flips, ignore_index=True),
    }
    return replace(main, tables=tables, notes=tuple(notes), what_ifs=runs)


def folder_names(names: Iterable[str]) -> list[str]:
    """Names that are safe and distinct on any file system."""
    folders: dict[str, None] = {}
    for name in names:
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
        stem = "-".join(re.findall("[a-z0-9_]+", plain))[:60] or "scenario"
        folder, copies = stem, 1
        while folder in folders or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", folder):
            folder = f"{stem}-{(copies := copies + 1)}"
        folders[folder] = None
    return list(folders)


def _beside(main: Forecast, forecast: Forecast, what_if: WhatIf) -> pd.DataFrame:
    rows, simulations = standings(forecast), forecast.config.simulations
    rows.insert(0, "scenario", what_if.name)
    rows.insert(1, "shift", what_if.text)
    rows.insert(4, "change", rows["projection"] - main.seats["projection"])
    for odds in ("majority", "most_seats"):
        rows[f"{odds}_label"] = [odds_label(chance, simulations) for chance in rows[odds]]
    return rows.assign(folder=what_if.folder)


def _flips(main: Forecast, forecast: Forecast, what_if: WhatIf) -> pd.DataFrame:
    before, after = main.ridings, forecast.ridings
    table = before[["riding_id", "riding", "region"]].assign(
        before=before["leader"],
        after=after["leader"],
        rating_before=before["rating"],
        rating_after=after["rating"],
    )
    table.insert(0, "scenario", what_if.name)
    return table[(table["before"].fillna("") != table["after"].fillna("")) & (before["seats"] > 0)]


def _shortfalls(model: Model, moved: Model, what_if: WhatIf) -> list[str]:
    """Notes on where the vote did not move as far as was asked."""
    if model.shares is None or moved.shares is None:
        note = "only the party vote moves, and no electorate's odds."
        return [note] if model.ridings.seats.any() else []
    ridings, notes = model.ridings, []
    regions = np.array(ridings.region_names, object)
    runs = ridings.regional(np.isfinite(model.shares).astype(float)) > 0
    delivered = ridings.regional(moved.shares - model.shares)
    for party, code in enumerate(model.parties.codes):
        asked, got = np.nan_to_num(what_if.points[:, party]), delivered[:, party]
        named = (asked != 0) & (ridings.region_voters > 0)
        if (absent := named & ~runs[:, party]).any():
            note = f"{code} has no candidate, and so no move, in {listing(regions[absent])}."
            if model.has_party_vote:
                note += " Its party vote moves there all the same."
            notes.append(note)
        if (short := named & ~absent & (abs(got - asked) > NOTABLE_SHORTFALL)).any():
            moves = listing(f"{got[row]:+.1f} in {regions[row]}" for row in np.flatnonzero(short))
            notes.append(
                f"{code} moves only {moves}, as in some ridings it has no candidate or no room."
            )
    return notes
