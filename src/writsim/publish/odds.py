"""A reading of the odds: its files, its JSON and its summary in the terminal."""

from functools import partial
from typing import Any

import numpy as np

from writsim.pipeline.odds_reading import OddsReading
from writsim.publish.csv_text import write_csv
from writsim.publish.records import records
from writsim.publish.safe_write import Writer
from writsim.publish.terminal import print_line, print_table
from writsim.summary.reliability import TENTHS

# Decimal odds at which the terminal's table of margins starts a new row, with that row's name.
PRICE_BANDS = {
    1.0: "Shorter than 1/5",
    1.2: "1/5 to under evens",
    2.0: "Evens to under 5/1",
    6.0: "5/1 to under 20/1",
    21.0: "20/1 and longer",
}
SCORES = {"brier": "Brier", "log_loss": "Log loss", "seat_gap": "Mean gap in seats"}


def odds_files(reading: OddsReading) -> dict[str, Writer]:
    files: dict[str, Writer] = {
        f"{name}.csv": partial(write_csv, table) for name, table in reading.tables.items()
    }
    if reading.fitted_to and "calibration" in reading.tables:
        from writsim.publish.charts.score import reliability_chart
        from writsim.publish.charts.style import chart_files

        chart = reliability_chart({f"φ = {reading.phi:g}": reading.record}, TENTHS)
        files |= chart_files("charts/calibration", chart)
    return files


def odds_json(reading: OddsReading) -> dict[str, Any]:
    tables = {name: records(t) for name, t in reading.tables.items() if name != "riding_parties"}
    seats = {row["party"]: row["expected_seats"] for row in tables.pop("expected_seats")}
    scores = next((row for row in tables.get("fit", ()) if row["phi"] == reading.phi), {})
    head = {"phi": reading.phi, "fitted_to": reading.fitted_to, "expected_seats": seats}
    return head | scores | tables


def print_odds(reading: OddsReading) -> None:
    tables = reading.tables
    fitted = f", fitted to the {reading.fitted_to}" if reading.fitted_to else ""
    print_line(f"phi = {reading.phi:g}{fitted}", "bold")
    seats = [(r["party"], f"{r['expected_seats']:.1f}") for r in records(tables["expected_seats"])]
    print_table("", ["Party", "Expected seats"], seats)
    _print_margins(reading)
    if "fit" in tables:
        names = [name for name in SCORES if name in tables["fit"]]
        rows = [
            [f"{row['phi']:g}", *(f"{row[name]:.3f}" for name in names)]
            for row in records(tables["fit"])
        ]
        print_table("Scores (lower is better)", ["phi", *(SCORES[name] for name in names)], rows)
    if reading.fitted_to and "calibration" in tables:
        bands = [
            (
                f"{r['low']:.0%}–{r['high']:.0%}",
                r["runners"],
                f"{r['probability']:.1%}",
                f"{r['won']:.1%}",
            )
            for r in records(tables["calibration"])
            if r["runners"]
        ]
        print_table("Calibration", ["Chance", "Runners", "Mean chance", "Won"], bands)


def _print_margins(reading: OddsReading) -> None:
    margins, rows = reading.tables["margins"], []
    bands = np.digitize(margins["decimal_odds"], list(PRICE_BANDS)[1:])
    for band, name in enumerate(PRICE_BANDS.values()):
        if len(prices := margins[bands == band]):
            implied, fair = np.average(prices[["implied", "fair"]], 0, prices["runners"])
            runners, margin = int(prices["runners"].sum()), 100 * (implied - fair)
            rows.append((name, runners, f"{implied:.1%}", f"{fair:.1%}", f"{margin:.1f}"))
    headers = ["Price", "Runners", "Implied", "Rescaled", "Margin in points"]
    print_table("The bookmaker's margin", headers, rows)
