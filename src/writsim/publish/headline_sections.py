"""The parts of the terminal's summary that only some forecasts have."""

import json
from typing import Any

import pandas as pd

from writsim.election import NATIONAL
from writsim.pipeline.forecast import Forecast
from writsim.publish.terminal import Cell, party_text, print_line, print_table

MOST_REGIONS = 15  # more than this are left to votes.csv
MOST_MAPS, MOST_JOINT_ODDS = 5, 10
RARE_MAP = 0.005


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table as plain JSON values, with null for a blank."""
    rows: list[dict[str, Any]] = json.loads(table.to_json(orient="records", double_precision=12))
    return rows


def print_governments(forecast: Forecast) -> None:
    if "governments" not in forecast.tables:
        return
    wording = {
        "alone": "{name} alone",
        "one partner": "{name} with one partner ({partners})",
        "several partners": "{name} with more than one partner ({partners})",
        "kingmaker": "No bloc has a majority: a kingmaker is needed",
        "tie": "Two blocs tie, with half the house each",
    }
    rows = []
    for row in records(forecast.governments):
        name = forecast.config.parties[row["party"]].name if row["party"] else ""
        rows.append((wording[row["outcome"]].format(name=name, **row), row["label"]))
    print_table("", ["Who could govern", "Chance"], rows)


def print_vote(forecast: Forecast) -> None:
    if "popular_vote" not in forecast.tables:
        return
    config, lists = forecast.config, forecast.model.party_list
    thresholds = {row["party"]: row for row in records(forecast.thresholds)} if lists else {}
    two_party = forecast.model.ridings.seats.max() > 1 and not lists
    rows = []
    for row in records(forecast.popular_vote):
        cells: list[Cell] = [party_text(config, row["party"]), f"{row['projection']:.1f}"]
        cells.append(f"{row['low']:.1f}–{row['high']:.1f}")
        if two_party:
            cells.append("" if row["two_party"] is None else f"{row['two_party']:.1f}")
        if row["party"] in thresholds:
            passes = thresholds[row["party"]]
            cells += [row["most_votes_label"], passes["label"], passes["any_seat_label"]]
        elif not config.parties[row["party"]].pooled:
            cells += [row["most_votes_label"], row["most_votes_but_loses_label"]]
        rows.append(cells)
    headers = ["Party vote" if lists else "Popular vote", "Share", "95% range"]
    headers += ["Two-party", "Most votes"] if two_party else ["Most votes"]
    if lists:
        headers += [f"Reaches {lists.threshold:g}%", f"Any {config.words.seat}"]
    else:
        headers.append("Most votes, yet loses")
    print_table("", headers, rows)


def print_regional_votes(forecast: Forecast) -> None:
    if "votes" not in forecast.tables:
        return
    config = forecast.config
    shares = {(row["region"], row["party"]): row["share"] for row in records(forecast.votes)}
    regions = list(dict.fromkeys(region for region, _ in shares))
    if len(regions) > MOST_REGIONS:
        regions = [NATIONAL]
    if regions == [NATIONAL] and "popular_vote" in forecast.tables:
        return
    rows = [
        [region]
        + [
            f"{shares[region, code]:.1f}" if (region, code) in shares else ""
            for code in config.parties
        ]
        for region in regions
    ]
    headers = [party_text(config, code, code) for code in config.parties]
    print_table("", ["Vote projection", *headers], rows)


def print_maps(forecast: Forecast) -> None:
    if "maps" not in forecast.tables or len(forecast.ridings) < 2:
        return
    rows = [
        (row["seats"], row["changes"] or "none", row["label"])
        for row in records(forecast.maps.head(MOST_MAPS))
        if row["probability"] >= RARE_MAP
    ]
    if rows:
        headers = [
            forecast.config.words.seats.capitalize(),
            "Changes from the projection",
            "Chance",
        ]
        print_table("Most common maps", headers, rows, left=2)


def print_joint_odds(forecast: Forecast) -> None:
    if "maps" not in forecast.tables or len(forecast.ridings) < 2:
        return
    rows = [(row["winners"], row["label"]) for row in records(forecast.maps)]
    print_table("Joint odds", ["Winners", "Chance"], rows[:MOST_JOINT_ODDS])
    if len(rows) > MOST_JOINT_ODDS:
        print_line("Less likely outcomes are in maps.csv.")
