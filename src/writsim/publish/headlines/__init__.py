"""A forecast's headline figures, for the terminal or as JSON."""

from typing import Any

from writsim.pipeline.forecast import Forecast
from writsim.publish.headlines import sections
from writsim.publish.records import records
from writsim.publish.terminal import Cell, party_text, print_line, print_table, print_title
from writsim.summary.calls import CALLS, label

CLOSEST_RACES = 8
_WHICH_CENTRE = (
    "Quote the median to miss by least, the mean if big misses cost most (squared loss), "
    "and the mode to be exactly right."
)
JSON_TABLES = (
    "seats", "outcomes", "coalitions", "governments", "thresholds", "house_sizes", "popular_vote",
    "scenarios",
)  # fmt: skip


def headlines(forecast: Forecast) -> dict[str, Any]:
    config = forecast.config
    names = [name for name in JSON_TABLES if name in forecast.tables]
    names += ["riding_parties", "maps"] if config.only and "maps" in forecast.tables else []
    calls = forecast.ridings["call"].tolist()
    return {
        "name": config.name,
        "as_of": str(config.as_of),
        "horizon": config.horizon,
        "simulations": config.simulations,
        "seed": config.seed,
        **{name: records(forecast[name]) for name in names},
        "calls": {call: calls.count(call) for call in CALLS},
        "warnings": list(forecast.warnings),
    }


def print_headlines(forecast: Forecast) -> None:
    config = forecast.config
    print_title(config)
    if config.only:
        _print_preview(forecast)
    else:
        _print_election(forecast)
    if "scenarios" in forecast.tables:
        from writsim.publish.headlines.comparisons import print_scenarios

        print_scenarios(forecast)


def _print_preview(forecast: Forecast) -> None:
    print_line(f"{forecast.config.simulations:,} simulations.")
    _print_each_race(forecast)
    sections.print_joint_odds(forecast)
    sections.print_regional_votes(forecast)


def _print_election(forecast: Forecast) -> None:
    print_line(f"{forecast.config.simulations:,} simulations. {_house(forecast)}")
    _print_seats(forecast)
    if "coalitions" in forecast.tables:
        rows = [
            (row["coalition"], row["median"], f"{row['low']}–{row['high']}", row["label"])
            for row in records(forecast.coalitions)
        ]
        print_table("", ["Coalition", "Median", "95% range", "Majority"], rows)
    sections.print_governments(forecast)
    sections.print_vote(forecast)
    sections.print_regional_votes(forecast)
    if forecast.model.ridings.seats.any():
        _print_calls(forecast)
        _print_closest(forecast)
        sections.print_maps(forecast)


def _house(forecast: Forecast) -> str:
    model, seats = forecast.model, forecast.config.words.seats
    if not model.party_list:
        house = int(model.ridings.seats.sum())
        return f"{house} {seats}, {house // 2 + 1} for a majority."
    sizes, house = forecast.house_sizes, model.party_list.seats
    larger = round(sizes["probability"][sizes["seats"] > house].sum() * forecast.config.simulations)
    overhang = f" Chance of overhang: {label(larger, forecast.config.simulations)}."
    return f"{house} {seats}, {house // 2 + 1} for a majority.{overhang if larger else ''}"


def _print_each_race(forecast: Forecast) -> None:
    config, field = forecast.config, forecast.riding_parties
    for race in records(forecast.ridings):
        runners = field[field["riding_id"] == race["riding_id"]]
        rows = [
            (
                party_text(config, row["party"]),
                "" if row["share"] is None else f"{row['share']:.1f}",
                "" if config.parties[row["party"]].pooled else row["label"],
            )
            for row in records(runners.sort_values(["wins", "share"], ascending=False))
        ]
        print_table(f"{race['riding']}: {race['rating']}", ["Party", "Share", "Wins"], rows)


def _print_seats(forecast: Forecast) -> None:
    config = forecast.config
    odds = {(row["outcome"], row["party"]): row["label"] for row in records(forecast.outcomes)}
    # Where ridings differ in worth the histogram is spiky, and its three centres part ways.
    spiky = forecast.model.ridings.seats.max() > 1
    rows = [
        (
            party_text(config, row["party"]),
            row["projection"],
            row["median"],
            *([f"{row['mean']:.1f}", row["mode"]] if spiky else []),
            f"{row['low']}–{row['high']}",
            odds["majority", row["party"]],
            odds["minority", row["party"]],
        )
        for row in records(forecast.seats)
        if not config.parties[row["party"]].pooled
    ]
    centres = ["Median", "Mean", "Mode"] if spiky else ["Median"]
    projection = "Seat Projection" if config.words.seat == "seat" else "Projection"
    print_table("", ["Party", projection, *centres, "95% range", "Majority", "Minority"], rows)
    print_line(f"A tie for most {config.words.seats}: {odds['tie', None]}")
    if spiky:
        print_line(_WHICH_CENTRE)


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
