"""The parts of the terminal's summary that only some forecasts have."""

import pandas as pd

from writsim.config.schema import Config
from writsim.election import NATIONAL
from writsim.pipeline.forecast import Forecast
from writsim.publish.records import records
from writsim.publish.terminal import Cell, party_text, print_line, print_table

MOST_REGIONS = 15  # more than this are left to votes.csv
MOST_MAPS, MOST_JOINT_ODDS = 5, 10
RARE_MAP = 0.005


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


def print_votes(config: Config, votes: pd.DataFrame, title: str) -> None:
    """A row for each area, and a column for each party."""
    cells: dict[str, dict[str, str]] = {}
    for row in records(votes):
        band = f" ±{(row['high'] - row['low']) / 2:.1f}" if row.get("low") is not None else ""
        cells.setdefault(row["region"], {})[row["party"]] = f"{row['share']:.1f}{band}"
    parties = [party for party in config.parties if any(party in row for row in cells.values())]
    rows = [[area, *(row.get(party, "") for party in parties)] for area, row in cells.items()]
    print_table("", [title, *(party_text(config, party, party) for party in parties)], rows)


def print_regional_votes(forecast: Forecast) -> None:
    if "votes" not in forecast.tables:
        return
    votes = forecast.votes
    if votes["region"].nunique() > MOST_REGIONS:
        votes = votes[votes["region"] == NATIONAL]
    # The national figures are already in the table of the popular vote, where there is one.
    if (votes["region"] != NATIONAL).any() or "popular_vote" not in forecast.tables:
        print_votes(forecast.config, votes, "Vote projection")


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
