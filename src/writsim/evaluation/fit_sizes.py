"""The sizes of special cases and predictors, by least squares on past local misses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from writsim.election import Floats, Ints
from writsim.evaluation.replay import Replay
from writsim.projection.predictors import lean
from writsim.simulation.loadings import shrinkage

FEWEST_CASES = 5
# The projection is near enough to linear in each size, so one trial run gives every slope. The
# trial uses these values and not the shipped ones, which have seen the elections being left out.
TRIAL_SIZES = {"special_cases.independent": 15.0}
TRIAL_SIZE = 0.01


@dataclass(frozen=True)
class Design:
    """One election's candidates as rows of a regression, each weighted by its expected error."""

    slopes: dict[str, Floats]  # by config key
    misses: Floats  # what is left with every size at zero
    ridings: Ints
    cases: dict[str, int]


def design(replay: Replay, fixed: Collection[str] = ()) -> Design | None:
    """None where the user brings the shares, so that nothing has a size."""
    if (projector := replay.hindsight) is None:
        return None
    given, ridings = replay.job.config.sizes, replay.ridings
    keys = [key for key in (*given, *projector.evidence.predictors) if key not in fixed]
    trial = given | {key: TRIAL_SIZES.get(key, TRIAL_SIZE) for key in keys}
    steps = projector.steps(trial)
    slopes: dict[str, Floats] = {}
    cases: dict[str, int] = {}
    for before, step in pairwise(steps):
        if (key := step.setting) in keys:
            slope = (np.nan_to_num(step.shares) - np.nan_to_num(before.shares)) / trial[key]
            slopes[key] = slopes.get(key, 0) + slope
            moved = int((np.abs(slope) > 1e-6).any(axis=1).sum())
            cases[key] = cases.get(key, 0) + (len(step.notes) or moved)
    shares = steps[-1].shares
    counted = ~np.isnan(shares) & ~replay.job.config.party_axis.pooled
    weights = 1 / np.maximum(shrinkage(shares), 0.5)

    def rows(values: Floats) -> Floats:
        # Measured from the region's own miss, which no local size could explain.
        centred: Floats = (lean(ridings, np.where(counted, values, np.nan)) * weights)[counted]
        return centred

    explained = sum(trial[key] * slope for key, slope in slopes.items())
    misses = rows(np.nan_to_num(replay.actual) - shares + explained)
    columns = {key: rows(slope) for key, slope in slopes.items()}
    return Design(columns, misses, np.nonzero(counted)[0], cases)


def fit_sizes(designs: Sequence[Design | None]) -> pd.DataFrame:
    """`setting, size, standard_error, cases`, for each size that has cases enough.

    A riding's misses total zero, so the standard errors are clustered by riding.
    """
    known = [one for one in designs if one is not None]
    every = dict.fromkeys(key for one in known for key in one.cases)
    cases = {key: sum(one.cases.get(key, 0) for one in known) for key in every}
    keys = [key for key, count in cases.items() if count > 0]
    sizes = errors = np.zeros(0)
    if keys:
        slopes = np.concatenate(
            [
                np.column_stack([one.slopes.get(key, 0 * one.misses) for key in keys])
                for one in known
            ]
        )
        misses = np.concatenate([one.misses for one in known])
        inverse = np.linalg.pinv(slopes.T @ slopes, hermitian=True)
        sizes = inverse @ (slopes.T @ misses)
        firsts = np.concatenate([np.diff(one.ridings, prepend=-1) != 0 for one in known])
        scores = np.add.reduceat(slopes * (misses - slopes @ sizes)[:, None], firsts.nonzero()[0])
        errors = np.linalg.norm(scores @ inverse, axis=0)
    table = pd.DataFrame(
        {"setting": np.array(keys, dtype=object), "size": sizes, "standard_error": errors}
    )
    table["cases"] = np.array([cases[key] for key in keys], dtype=int)
    return table[table["cases"] >= FEWEST_CASES].reset_index(drop=True)
