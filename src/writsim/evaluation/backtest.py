"""Replaying each past election with all that is fitted taken from the others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from writsim.config.past_elections import PastElections, dotted, read_past_elections
from writsim.election import Flags, Floats
from writsim.evaluation.calibration import fit
from writsim.evaluation.fit_sizes import Design, design, fit_sizes
from writsim.evaluation.replay import FITTED_ERRORS, Replay, replays, warnings_of
from writsim.evaluation.scoring import Score, score_run
from writsim.inputs.reader import Reader
from writsim.names import listing
from writsim.pipeline.forecast import run

MAIN, ALL = "as configured", "all"
SELECTED = (
    "The angular swing and the kinds of case found from names were selected on Canada's federal "
    "elections of 2006 to 2025. On those, that choice is in-sample."
)
MAIN_PARTY_SEATS = 0.01  # of the house. A party that never wins this many holds its range for free


@dataclass(frozen=True)
class Trial:
    variant: str
    election: str
    score: Score
    unfitted: tuple[str, ...]  # settings that the config or a default gave, and so may be in-sample


@dataclass(frozen=True)
class Backtest:
    name: str
    tables: dict[str, pd.DataFrame]
    odds: dict[str, tuple[Floats, Flags]]  # by variant: every probability, and whether it came true
    warnings: list[str]
    notes: list[str]
    inputs: list[Path]


def backtest(
    path: Path, chosen: Sequence[str], errors_by: str | None, overrides: Mapping[str, Any]
) -> Backtest:
    """The configs as they stand, and then each variant, or only the `chosen` ones."""
    reader = Reader(path.parent)
    history = read_past_elections(path, reader, chosen, errors_by)
    variants = {
        name or MAIN: replays(history, reader, name, overrides)
        for name in (None, *(chosen or history.variant_names))
    }
    found, sizes, odds = [], [], {}
    for name, elections in variants.items():
        designs = [design(one.eve, _stated(one)) if history.fit else None for one in elections]
        own = list(trials(history, name, elections, designs))
        found += own
        sizes.append(fit_sizes(designs).round(4).assign(variant=name))
        chances, outcomes = zip(*(trial.score.odds for trial in own), strict=True)
        odds[name] = np.concatenate(chances), np.concatenate(outcomes)
    tables = {"backtest": summary(found), "sizes": pd.concat(sizes, ignore_index=True)}
    for name in ("calls", "seats", "ridings"):
        parts = {(t.variant, t.election): getattr(t.score, name) for t in found}
        tables[name] = pd.concat(parts, names=["variant", "election"]).reset_index([0, 1]).round(4)
    every = [replay for elections in variants.values() for replay in elections]
    jobs = [replay.job for replay in every]
    notes = (
        [SELECTED] if any(j.config.baseline and j.config.swing == "angular" for j in jobs) else []
    )
    if early := [f"{one.name} ({one.job.config.as_of})" for one in every if one.is_early]:
        names = listing(dict.fromkeys(early))
        notes.append(f"Forecast from before the eve: {names}. Errors are fitted on eves.")
    inputs = [*reader.paths, *(file for job in jobs for file in job.reader.paths)]
    warnings = warnings_of([*every, *(replay.eve for replay in every if history.fit)])
    return Backtest(history.name, tables, odds, warnings, notes, inputs)


def trials(
    history: PastElections,
    variant: str,
    elections: Sequence[Replay],
    designs: Sequence[Design | None],
) -> Iterator[Trial]:
    """Each election's score. A setting that its config states is used as it stands."""
    for held_out, replay in enumerate(elections):
        if not replay.scored:
            continue
        others = [at for at in range(len(elections)) if at != held_out and history.fit]
        found = fit(
            [elections[at].eve for at in others],
            [designs[at] for at in others],
            history.errors_by,
            replay,
        )
        stated = _stated(replay)
        sizes = {key: size for key, size in found.sizes.items() if key not in stated}
        errors = {
            key: value for key, value in found.errors.items() if f"errors.{key}" not in stated
        }
        if "errors.regional" in stated:  # it is then the whole regional error
            errors.pop("unpolled", None)
        if "errors.local" in stated:  # and this the districts' too
            errors.pop("district", None)
        setup = replay.setup(sizes, errors)
        used = {step.setting for step in setup.steps if step.setting}
        unused = [] if np.any(setup.model.errors.unpolled) else ["unpolled"]
        unused += ["district"] * ("errors.district" not in stated)
        used |= {f"errors.{key}" for key in FITTED_ERRORS if key not in unused}
        refitted = {*sizes, *(f"errors.{key}" for key in errors)}
        score = score_run(run(replay.job, setup, details=False), replay.results, replay.name)
        yield Trial(variant, replay.name, score, tuple(sorted(used - refitted)))


def summary(found: Sequence[Trial]) -> pd.DataFrame:
    """A row for each variant and election, and one for each variant's elections together."""
    seats = pd.concat([trial.score.seats for trial in found])
    house = max(trial.score.seats["actual"].sum() for trial in found)
    main = set(seats.loc[seats["actual"] > MAIN_PARTY_SEATS * house, "party"])
    table = pd.DataFrame([_figures(trial, main) for trial in found])
    parts = []
    for variant, rows in table.groupby("variant", sort=False):
        total = rows.select_dtypes("number").sum().to_dict()
        total |= rows[["brier", "log_loss", "crps"]].mean().to_dict()
        unfitted = sorted({key for t in found if t.variant == variant for key in t.unfitted})
        overall = {"variant": variant, "election": ALL, **total, "in_sample": " ".join(unfitted)}
        parts += [rows, pd.DataFrame([overall]).astype(rows.dtypes.to_dict())]
    return pd.concat(parts, ignore_index=True).round(4)


def _figures(trial: Trial, main: set[str]) -> dict[str, Any]:
    score = trial.score
    calls, seats = score.calls.set_index("call"), score.seats[score.seats["party"].isin(main)]
    return {
        "variant": trial.variant,
        "election": trial.election,
        "ridings": len(score.rows),
        "correct": score.correct,
        "correct_or_toss": score.correct_or_toss,
        "brier": score.brier,
        "log_loss": score.log_loss,
        "crps": float(seats["crps"].mean()),
        "safe": calls.at["Safe", "ridings"],
        "safe_lost": calls.at["Safe", "lost"],
        "likely": calls.at["Likely", "ridings"],
        "likely_lost": calls.at["Likely", "lost"],
        "likely_expected": calls.at["Likely", "expected_lost"],
        "ranges": len(seats),
        "ranges_held": int(seats["held"].sum()),
        "in_sample": " ".join(trial.unfitted),
    }


def _stated(replay: Replay) -> set[str]:
    """The fitted settings that this election's config, or its variant, gives for itself."""
    keys = [key for key, value in dotted(replay.job.document.data) if value is not None]
    if replay.uses_trend:  # its shared error takes the place of the regional one
        keys = [key for key in keys if not key.startswith("errors.regional")]
        keys += ["errors.regional"] * ("polls.trend.shared_error" in keys)
    return {*keys, *(".".join(key.split(".")[:2]) for key in keys if key.startswith("errors."))}
