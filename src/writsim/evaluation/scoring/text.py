"""A comparison of forecasts, for the terminal."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from writsim.config.systems import Words
from writsim.evaluation.scoring.comparison import Comparison
from writsim.evaluation.scoring.metrics import LOG_LOSS_FLOOR
from writsim.evaluation.scoring.output import headline
from writsim.evaluation.scoring.score import Score
from writsim.publish.records import records
from writsim.publish.terminal import print_line, print_table

MOST_MISSES = 10
NONE = "–"
# Each line's label, the figure that it needs, and how it is written.
LINES = (
    ("{ridings} scored", "ridings", "{ridings:,}"),
    ("Right", "correct", "{correct:,} ({share:.1%})"),
    ("Right, or called Toss", "correct_or_toss", "{correct_or_toss:,}"),
    ("Right if no {seat} changed hands", "no_change_correct", "{no_change_correct:,}"),
    ("Brier", "brier", "{brier:.4f}"),
    (f"Log loss (odds floored at {LOG_LOSS_FLOOR})", "log_loss", "{log_loss:.4f}"),
    ("CRPS of {seat} totals", "crps", "{crps:.1f}"),
    ("{seat} ranges that held", "ranges", "{ranges_held} of {ranges}"),
    ("Vote: total error", "vote_error", "{vote_error:.1f}"),
    ("Simulations with the exact map", "exact_maps", "{exact_maps:,} of {simulations:,}"),
)


def print_comparison(comparison: Comparison) -> None:
    words = comparison.words
    figures = [headline(found, comparison) for found in comparison.scores]
    rows = [
        [_sentence(label.format(**dict(words)))]
        + [
            NONE if own[key] is None else form.format(share=own["correct"] / own["ridings"], **own)
            for own in figures
        ]
        for label, key, form in LINES
        if any(own[key] is not None for own in figures)
    ]
    print_table("", ["", *(own["name"] for own in figures)], rows)
    if len({frozenset(found.ridings["riding_id"]) for found in comparison.scores}) > 1:
        print_line(
            f"These forecasts cover different {words.ridings}, so they are not like for like."
        )
    for found in comparison.scores:
        _print_details(found, words)
    if comparison.firms is not None:
        columns = {"name": "", "date": "", "total_error": ".1f", "rating": ".2f"}
        headers = ["Firm or forecast", "Last poll", "Total error", "Rating"]
        _print("The national vote", headers, comparison.firms, columns, left=2)


def _print_details(found: Score, words: Words) -> None:
    name, seats, errors = found.claims.name, found.seats, found.share_errors
    ridings = _sentence(words.ridings)
    _print(
        f"{name}: calls",
        ["Call", ridings, "Lost", "Expected to lose"],
        found.calls,
        {"call": "", "ridings": ",", "lost": ",", "expected_lost": ".1f"},
    )
    seats = seats[seats[["projection", "actual", "high"]].fillna(0).any(axis=1)]
    headers, columns = (
        ["Party", "Projection", "Actual"],
        {"party": "", "projection": "", "actual": ""},
    )
    if found.claims.run:
        ranges = [f"{r['low']}–{r['high']}" for r in records(seats)]
        seats = seats.assign(range=ranges, held=["yes" if held else "no" for held in seats["held"]])
        headers += ["95% range", "Held", "CRPS"]
        columns |= {"range": "", "held": "", "crps": ".1f"}
    _print(f"{name}: {words.seats}", headers, seats, columns)
    _print(
        f"{name}: shares, actual less forecast",
        ["Party", ridings, "Mean error", "RMSE", "Correlation"],
        errors[errors["region"].isna()],
        {"party": "", "ridings": ",", "mean": "+z.2f", "rmse": ".2f", "correlation": ".3f"},
    )
    missed = found.ridings[~found.ridings["correct"]].sort_values(
        "winner_probability", kind="stable"
    )
    shown = f", of which {MOST_MISSES} are shown" if len(missed) > MOST_MISSES else ""
    _print(
        f"{name}: {len(missed):,} missed{shown}",
        [_sentence(words.riding), "Region", "Projected", "Call", "Winner"],
        missed.head(MOST_MISSES),
        dict.fromkeys(["riding", "region", "leader", "call", "winner"], ""),
        left=5,
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _print(
    title: str, headers: Sequence[str], table: pd.DataFrame, forms: dict[str, str], left: int = 1
) -> None:
    def cell(value: Any, form: str) -> str:
        return NONE if value is None else format(value, form)

    if rows := [[cell(row[key], form) for key, form in forms.items()] for row in records(table)]:
        print_table(title, headers, rows, left)
