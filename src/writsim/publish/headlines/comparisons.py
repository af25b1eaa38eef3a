"""Several forecasts side by side in the terminal: a run's scenarios, or a batch."""

import pandas as pd

from writsim.pipeline.forecast import Forecast
from writsim.pipeline.standings import odds_label, standings
from writsim.publish.records import records
from writsim.publish.terminal import Cell, party_text, print_line, print_table

MOST_FLIPS = 15


def from_to(before: object, after: object) -> str:
    was, now = ("–" if value is None else str(value) for value in (before, after))
    return was if was == now else f"{was} → {now}"


def signed(change: int) -> str:
    return f"{change:+d}" if change else "0"


def print_scenarios(forecast: Forecast) -> None:
    config = forecast.config
    main = {row["party"]: row for row in records(standings(forecast))}
    headers = ["Party", "Seat Projection", "Change", "95% range", "Most seats", "Majority"]
    for name, table in forecast.scenarios.groupby("scenario", sort=False):
        rows: list[list[Cell]] = []
        for row in records(table):
            was = main[row["party"]]
            if row["high"] or was["high"] or row["projection"] or was["projection"]:
                odds = [
                    from_to(*(odds_label(side[key], config.simulations) for side in (was, row)))
                    for key in ("most_seats", "majority")
                ]
                seats = from_to(was["projection"], row["projection"])
                figures = [seats, signed(row["change"]), f"{row['low']}–{row['high']}", *odds]
                rows.append([party_text(config, row["party"]), *figures])
        shift = table["shift"].iloc[0]
        print_table(f"What if: {name}" + ("" if name == shift else f" ({shift})"), headers, rows)
        if "coalitions" in forecast.tables:
            _print_coalitions(forecast, forecast.what_ifs[table["folder"].iloc[0]])
        _print_flips(forecast.scenario_flips[forecast.scenario_flips["scenario"] == name])


def print_comparison(table: pd.DataFrame) -> None:
    """Each config's Seat Projection."""
    rows = []
    for config, run in table.groupby("config", sort=False):
        seats = [f"{r['party']} {r['projection']}" for r in records(run) if r["projection"]]
        rows.append([str(config), run["as_of"].iloc[0], ", ".join(seats)])
    print_table("", ["Config", "As of", "Seat Projection"], rows, left=3)


def _print_coalitions(main: Forecast, what_if: Forecast) -> None:
    for was, now in zip(records(main.coalitions), records(what_if.coalitions), strict=True):
        print_line(
            f"{was['coalition']}, a majority together: {from_to(was['label'], now['label'])}"
        )


def _print_flips(flips: pd.DataFrame) -> None:
    for (before, after), group in flips.groupby(["before", "after"]):
        names = group["riding"].tolist()
        more = f"; and {len(names) - MOST_FLIPS} more" if len(names) > MOST_FLIPS else ""
        print_line(f"{before} to {after} ({len(names)}): {'; '.join(names[:MOST_FLIPS])}{more}")
