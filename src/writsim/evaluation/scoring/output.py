"""A comparison of forecasts as JSON and as files."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
import yaml

from writsim.evaluation.scoring.comparison import Comparison
from writsim.evaluation.scoring.metrics import LOG_LOSS_FLOOR
from writsim.evaluation.scoring.score import Score
from writsim.publish.csv_text import write_csv
from writsim.publish.records import records
from writsim.publish.safe_write import Writer

TABLES = {
    "riding_scores": "ridings",
    "call_record": "calls",
    "seat_scores": "seats",
    "region_scores": "regional_seats",
    "share_errors": "share_errors",
    "vote_errors": "vote",
}


def headline(found: Score, comparison: Comparison) -> dict[str, Any]:
    """A forecast's single figures. One that it gives no means to work out is None."""
    claims, ranged = found.claims, found.seats.dropna(subset="crps")
    figures = {
        "name": claims.name,
        "ridings": len(found.rows),
        "correct": found.correct,
        "correct_or_toss": found.correct_or_toss,
        "no_change_correct": comparison.unchanged.get(claims.name),
        "brier": found.brier,
        "log_loss": found.log_loss,
        "log_loss_floor": LOG_LOSS_FLOOR,
        "crps": float(ranged["crps"].sum()) if len(ranged) else None,
        "ranges": len(ranged) or None,
        "ranges_held": int(ranged["held"].sum()) if len(ranged) else None,
        "vote_error": float(found.vote["error"].abs().sum()) if len(found.vote) else None,
        "two_party": found.two_party,
        "exact_maps": found.exact_maps,
        "simulations": claims.run.config.simulations if claims.run else None,
    }
    return {k: None if isinstance(v, float) and math.isnan(v) else v for k, v in figures.items()}


def as_json(comparison: Comparison) -> list[dict[str, Any]]:
    firms = [] if comparison.firms is None else records(comparison.firms)
    return [
        headline(found, comparison) | _details(found) | {"firms": firms}
        for found in comparison.scores
    ]


def score_files(comparison: Comparison) -> dict[str, Writer]:
    scores = comparison.scores
    tables = {"scores": pd.DataFrame([headline(s, comparison) for s in scores], dtype=object)}
    tables |= {name: _stacked(scores, table) for name, table in TABLES.items()}
    files: dict[str, Writer] = {}
    if (firms := comparison.firms) is not None:
        tables["firms"], text = firms, ratings_yaml(firms)
        files["ratings.yaml"] = lambda path: path.write_bytes(text.encode())
    return files | {
        f"{name}.csv": partial(write_csv, table.round(6)) for name, table in tables.items()
    }


def ratings_yaml(firms: pd.DataFrame) -> str:
    ratings = {row["name"]: row["rating"] for row in records(firms) if row["kind"] == "poll"}
    return (
        "# From each firm's last poll: 1 is no error, 0.5 the median firm's, and 0 twice that.\n"
        "# For the next election, put `include: ratings.yaml` in its config.\n"
    ) + yaml.safe_dump({"polls": {"ratings": ratings}}, allow_unicode=True)


def _details(found: Score) -> dict[str, Any]:
    missed = found.ridings[~found.ridings["correct"]]
    by_region: dict[str | None, dict[str, Any]] = {}
    for row in records(found.share_errors):
        by_region.setdefault(row.pop("region"), {})[row.pop("party")] = row
    return {
        "missed": missed["riding_id"].tolist(),
        "share_error": by_region.pop(None, {}),
        "share_error_by_region": by_region,
        "misses": records(missed.drop(columns="correct")),
        "calls": records(found.calls),
        "seats": records(found.seats),
        "regional_seats": records(found.regional_seats),
        "vote": records(found.vote),
    }


def _stacked(scores: Sequence[Score], table: str) -> pd.DataFrame:
    parts = {found.claims.name: getattr(found, table) for found in scores}
    filled = {name: part for name, part in parts.items() if len(part)} or parts
    stacked: pd.DataFrame = pd.concat(filled, names=["name"])
    return stacked.reset_index(level=0).convert_dtypes()
