"""Past misses, split into regional and local parts, as RMSEs around zero.

The engine scales each RMSE down for a small share, so every sum of squares here is divided by
the sum of those scales squared. What the engine then delivers is what was measured.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from writsim.config.past_elections import ErrorsBy
from writsim.election import Flags, Floats, Model, Ridings
from writsim.evaluation.replay import Replay
from writsim.names import name_key
from writsim.simulation.loadings import delivered_errors, shrinkage

# How many observations the wider value counts for, when a narrower one is shrunk toward it:
# a party's toward all parties', and then a region's toward its party's.
PRIOR = {"regional": {"party": 8, "region": 4}, "local": {"party": 30, "region": 30}}
MOST_FOR_MINOR = {"regional": 1, "local": 2}  # times the pooled RMSE: independents and others
MOST_CORRELATION = 0.95


def wholly_regional(ridings: Ridings) -> Flags:
    """(region,) those whose whole miss is regional: states, on a map of mostly states.

    On a map of ridings, one that is alone in its region has a local error like the rest.
    """
    mostly_states = 2 * ridings.lone_regions.sum() > (ridings.voters > 0).sum()
    return np.asarray(ridings.lone_regions & mostly_states)


def split_misses(replay: Replay, model: Model) -> pd.DataFrame:
    """A row for each region and party: its miss, and each level's sums of squares and scales."""
    ridings, shares = model.ridings, model.strengths
    runs = ~np.isnan(shares)
    scales = shrinkage(shares) if model.errors.zero_sum else runs.astype(float)
    misses = np.where(runs, np.nan_to_num(replay.actual) - shares, 0)
    miss, scale = ridings.regional(misses), ridings.regional(scales)
    left = misses - scales * (miss / np.maximum(scale, 1e-9))[ridings.region_index]

    def total(values: Floats, rows: Flags = ridings.part_of < 0) -> Floats:
        sums = np.zeros_like(miss)
        np.add.at(sums, ridings.region_index[rows], values[rows])
        return sums

    # The region's own mean took up one riding's worth of local error, and carries some of it.
    counts = total(runs.astype(float))
    local_scales = total(scales**2) * (counts - 1).clip(0) / np.maximum(counts, 1)
    weights = ridings.voters / np.maximum(ridings.region_voters[ridings.region_index], 1e-300)
    carried = total((weights[:, None] * scales) ** 2) * ~wholly_regional(ridings)[:, None]
    regions, parties = np.nonzero(scale > 0)
    draws = model.errors.vote_draws  # a trend already allows for this much of the miss
    projector = replay.projector
    columns = {
        "miss": miss,
        "scale": scale,
        "local_squares": total(left**2) * (counts > 1),
        "local_scales": local_scales,
        "local_count": (counts - 1).clip(0),
        "district_squares": total(left**2, ridings.part_of >= 0),
        "district_scales": total(scales**2, ridings.part_of >= 0),
        "carried": carried,
        "unpolled": np.ones_like(miss) * (projector.unpolled[:, None] ** 2 if projector else 0),
        "voters": np.ones_like(miss) * (ridings.region_voters / ridings.voters.sum())[:, None],
        "foreseen": np.zeros_like(miss) if draws is None else draws.var(axis=2),
    }
    return pd.DataFrame(
        {
            "election": replay.name,
            "region": [name_key(ridings.region_names[region]) for region in regions],
            "party": np.array(model.parties.codes, dtype=object)[parties],
            "major": replay.job.config.organised[parties],
            **{name: values[regions, parties] for name, values in columns.items()},
        }
    )


def fit_errors(splits: Sequence[pd.DataFrame], by: ErrorsBy, target: Replay) -> dict[str, Any]:
    """An `errors` block for the parties and regions of `target`."""
    table = pd.concat(splits, ignore_index=True)
    major = table[table["major"]]
    local = major["local_squares"].sum() / max(major["local_scales"].sum(), 1e-9)
    table["regional_squares"] = table["miss"] ** 2 - local * table["carried"] * table["major"]
    # Regions with polls of their own give the regional error, and the rest what is added to it.
    polled = table["unpolled"] < 0.25
    polled |= not polled.any()
    block: dict[str, Any] = {"region_correlation": _correlation(table[table["major"] & polled])}
    table["regional_squares"] -= table["foreseen"]
    table["regional_scales"], table["regional_count"] = table["scale"] ** 2, 1
    if target.uses_trend:  # it is so unsure of a small region that what is left there is noise
        table["regional_squares"] *= table["voters"]
        table["regional_scales"] *= table["voters"]
    if len(rest := table[table["major"] & ~polled]):
        known = _level(table[polled], "regional", "pooled", target) ** 2 * rest["regional_scales"]
        excess = (rest["regional_squares"] - known).sum()
        block["unpolled"] = _rmse(max(excess, 0) / (rest["unpolled"] @ rest["regional_scales"]))
    if (scales := major["district_scales"].sum()) > 0:
        block["district"] = _rmse(major["district_squares"].sum() / scales)
    regional = _level(table[polled], "regional", "pooled" if target.uses_trend else by, target)
    levels = {
        # A trend can be unsure enough to cover every past miss, yet polls always share an error.
        "regional": None if target.uses_trend and not regional else regional,
        "local": _where_divided(_level(table, "local", by, target), target.ridings),
    }
    return {key: value for key, value in (levels | block).items() if value is not None}


def delivered(replays: Sequence[Replay], models: Sequence[Model]) -> pd.DataFrame:
    """Each party's past RMSE over its ridings, beside the one that these models deliver."""
    parts = []
    for replay, model in zip(replays, models, strict=True):
        errors = delivered_errors(model, np.arange(len(model.ridings)))
        variances = np.square(list(errors.values())).sum(axis=0)
        rows, parties = np.nonzero(~np.isnan(model.strengths))
        misses = (np.nan_to_num(replay.actual) - model.strengths)[rows, parties]
        codes = np.array(model.parties.codes, dtype=object)[parties]
        squares = {"past": misses**2, "delivered": variances[rows, parties]}
        parts.append(pd.DataFrame({"party": codes, **squares}))
    table: pd.DataFrame = (pd.concat(parts).groupby("party").mean() ** 0.5).round(2).reset_index()
    return table


def _level(table: pd.DataFrame, level: str, by: ErrorsBy, target: Replay) -> Any:
    sums = table[[f"{level}_{part}" for part in ("squares", "scales", "count")]].to_numpy(float)

    def variance(rows: Any, wider: float = 0.0, prior: float = 0.0) -> float:
        squares, scales, count = sums[rows].sum(axis=0)
        if scales <= 0:
            return wider
        return float((max(squares, 0) / scales * count + wider * prior) / (count + prior))

    pooled = variance(table["major"].to_numpy())
    if by == "pooled":
        return _rmse(pooled)
    block: dict[str, Any] = {"default": _rmse(pooled)}
    parties, regions = table["party"].to_numpy(object), table["region"].to_numpy(object)
    for party in target.job.config.parties:
        if (own := parties == party).any():
            overall = variance(own, pooled, PRIOR[level]["party"])
            if not table["major"][own].any():
                # Their few large misses, scaled up from fringe shares, would swamp a real race.
                block[party] = _rmse(min(overall, MOST_FOR_MINOR[level] ** 2 * pooled))
                continue
            by_region = {
                name: _rmse(variance(cell, overall, PRIOR[level]["region"]))
                for name in target.ridings.region_names
                if by == "region" and (cell := own & (regions == name_key(name))).any()
            }
            whole = _rmse(overall)
            block[party] = {"default": whole, **by_region} if len(by_region) > 1 else whole
    return block


def _where_divided(local: Any, ridings: Ridings) -> Any:
    """The local errors, with none in a region whose whole miss is already in the regional one."""
    whole = wholly_regional(ridings)
    if not whole.any():
        return local
    divided = [name for name, own in zip(ridings.region_names, whole, strict=True) if not own]
    if not divided:
        return 0.0

    def block(value: Any) -> dict[str, Any]:
        return value if isinstance(value, dict) else {"default": value}

    return {
        party: {"default": 0.0} | {name: sizes.get(name, sizes["default"]) for name in divided}
        for party, sizes in zip(block(local), map(block, block(local).values()), strict=True)
    }


def _rmse(variance: float) -> float:
    rmse = round(min(float(variance) ** 0.5, 50), 2)
    return rmse if rmse >= 0.1 else 0.0


def _correlation(table: pd.DataFrame) -> float | None:
    """The mean product of a party's misses in two regions, against their mean square."""
    misses, scales = table["miss"], table["scale"]
    squares = table["regional_squares"].sum() / max((scales**2).sum(), 1e-9)
    # Each miss is weighted by its scale, so that a party counts for as much as it can miss by.
    parts = pd.DataFrame({"a": misses, "aa": misses**2, "b": scales, "bb": scales**2})
    sums = parts.groupby([table["election"], table["party"]]).sum()
    products, pairs = (sums["a"] ** 2 - sums["aa"]).sum(), (sums["b"] ** 2 - sums["bb"]).sum()
    if pairs < 1e-9 or squares <= 0:
        return None
    return round(float(np.clip(products / pairs / squares, 0, MOST_CORRELATION)), 2)
