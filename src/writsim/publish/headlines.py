"""A forecast's headline figures, for the terminal or as JSON."""

import json
from typing import Any

import pandas as pd

from writsim.pipeline.forecast import Forecast
from writsim.publish.run_folder import horizon
from writsim.publish.terminal import Cell, party_text, print_line, print_table
from writsim.summary.calls import CALLS

CLOSEST_RACES = 8


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table as plain JSON values, with null for a blank."""
    rows: list[dict[str, Any]] = json.loads(table.to_json(orient="records", double_precision=12))
    return rows


def headlines(forecast: Forecast) -> dict[str, Any]:
    config = forecast.config
    names = [name for name in ("seats", "outcomes", "coalitions") if name in forecast.tables]
    calls = forecast.ridings["call"].tolist()
    return {
        "name": config.name,
        "as_of": str(config.as_of),
        "horizon": horizon(config),
        "simulations": config.simulations,
        "seed": config.seed,
        **{name: records(forecast[name]) for name in names},
        "calls": {call: calls.count(call) for call in CALLS},
        "warnings": list(forecast.warnings),
    }


def print_headlines(forecast: Forecast) -> None:
    config = forecast.config
    print_line(f"{config.name}: {horizon(config)}, as of {config.as_of}", "bold")
    house = int(forecast.seats["projection"].sum())
    print_line(
        f"{config.simulations:,} simulations. {house} {config.words.seats}, "
        f"{house // 2 + 1} for a majority."
    )
    _print_seats(forecast)
    if "coalitions" in forecast.tables:
        rows = [
            (row["coalition"], row["median"], f"{row['low']}–{row['high']}", row["label"])
            for row in records(forecast.coalitions)
        ]
        print_table("", ["Coalition", "Median", "95% range", "Majority"], rows)
    _print_calls(forecast)
    _print_closest(forecast)


def _print_seats(forecast: Forecast) -> None:
    config = forecast.config
    odds = {(row["outcome"], row["party"]): row["label"] for row in records(forecast.outcomes)}
    rows = [
        (
            party_text(config, row["party"]),
            row["projection"],
            row["median"],
            f"{row['low']}–{row['high']}",
            odds["majority", row["party"]],
            odds["minority", row["party"]],
        )
        for row in records(forecast.seats)
        if not config.parties[row["party"]].pooled
    ]
    print_table(
        "", ["Party", "Seat Projection", "Median", "95% range", "Majority", "Minority"], rows
    )
    print_line(f"A tie for most {config.words.seats}: {odds['tie', None]}")


def _print_calls(forecast: Forecast) -> None:
    called = list(zip(forecast.ridings["favourite"], forecast.ridings["call"], strict=True))
    counts = {
        party: [called.count((party, call)) for call in CALLS] for party in forecast.config.parties
    }
    rows: list[list[Cell]] = [
        [party_text(forecast.config, party), *row] for party, row in counts.items() if any(row)
    ]
    rows.append(["All", *(sum(column) for column in zip(*counts.values(), strict=True))])
    print_table("", ["Calls", *CALLS], rows)


def _print_closest(forecast: Forecast) -> None:
    config = forecast.config
    closest = forecast.ridings.sort_values("probability", kind="stable").head(CLOSEST_RACES)
    field = forecast.riding_parties
    field = field[field["riding_id"].isin(closest["riding_id"])]
    runners = records(field.sort_values("wins", ascending=False, kind="stable"))
    rows = []
    for race in records(closest):
        rivals = [
            party_text(config, row["party"], f"{row['party']} {row['label']}")
            for row in runners
            if row["riding_id"] == race["riding_id"]
            and row["party"] != race["favourite"]
            and row["wins"]
        ]
        favourite = party_text(config, race["favourite"], f"{race['rating']} {race['label']}")
        rows.append((race["riding"], race["region"], favourite, rivals[0] if rivals else ""))
    headers = [config.words.riding.capitalize(), "Region", "Favourite", "Next"]
    print_table("Closest races", headers, rows, left=4)
