"""Seat totals against the real ones, and whether their ranges held."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from writsim.election import Ints, Texts
from writsim.evaluation.scoring import metrics
from writsim.evaluation.scoring.claims import Claims

COLUMNS = ["party", "projection", "actual", "low", "high", "held"]


def seat_table(
    claims: Claims, winners: Texts, worth: Ints, actual: Mapping[str, int] | None
) -> pd.DataFrame:
    """Empty for a house with list seats, unless its `actual` seats are given."""
    run, codes = claims.run, claims.parties.codes
    if run is None:
        led, won = np.bincount(claims.leaders, worth, len(codes)), _totals(winners, worth)
        table = pd.DataFrame({"party": codes, "projection": led.astype(int)})
        table["actual"] = [won[code] for code in codes]
    elif run.model.party_list and actual is None:
        table = pd.DataFrame(columns=COLUMNS)
    else:
        if actual is None or not run.model.party_list:
            actual = _totals(winners, worth)
        table = _with_actual(
            claims, run.seats, [actual.get(code, 0) for code in run.seats["party"]]
        )
        odds = dict(list(run.seat_distribution.groupby("party")))
        table["crps"] = [
            metrics.crps(odds[code]["seats"].to_numpy(), odds[code]["probability"].to_numpy(), won)
            for code, won in zip(table["party"], table["actual"], strict=True)
        ]
    table = table.reindex(columns=[*COLUMNS, "crps"])
    return table.sort_values("actual", ascending=False, kind="stable", ignore_index=True)


def region_table(claims: Claims, winners: Texts, worth: Ints) -> pd.DataFrame:
    if claims.run is None or "regions" not in claims.run.tables:
        return pd.DataFrame(columns=["region", *COLUMNS])
    table = claims.run.regions
    won = _totals(list(zip(claims.ridings.regions, winners, strict=True)), worth)
    actual = [won[key] for key in zip(table["region"], table["party"], strict=True)]
    return _with_actual(claims, table, actual)[["region", *COLUMNS]]


def _with_actual(claims: Claims, ranges: pd.DataFrame, actual: Sequence[int]) -> pd.DataFrame:
    table = ranges.assign(actual=actual)
    table["held"] = table["actual"].between(table["low"], table["high"])
    pooled = np.array(claims.parties.codes, dtype=object)[claims.parties.pooled]
    return table[~table["party"].isin(pooled)].reset_index(drop=True)


def _totals(keys: Sequence[Any] | Texts, seats: Ints) -> Counter[Any]:
    totals: Counter[Any] = Counter()
    for key, size in zip(keys, seats.tolist(), strict=True):
        totals[key] += size
    return totals
