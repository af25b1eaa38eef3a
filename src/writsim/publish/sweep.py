"""A sweep's tables and chart, in a folder and in the terminal."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from writsim.pipeline.standings import odds_label
from writsim.pipeline.sweep import Contest
from writsim.publish.charts.language import Language
from writsim.publish.charts.sheet import sheet_files
from writsim.publish.charts.sweep import sweep_chart
from writsim.publish.csv_text import write_csv
from writsim.publish.records import records
from writsim.publish.safe_write import Writer, write_files
from writsim.publish.terminal import print_line, print_table, print_title
from writsim.publish.voice import Voice


def write_sweep(contest: Contest, curve: pd.DataFrame, even: pd.DataFrame, folder: Path) -> None:
    config = contest.job.config
    voice = Voice(config, Language(config.report.language))
    chart = sweep_chart(curve, even, voice, **contest.names)
    files: dict[str, Writer] = {
        "sweep.csv": partial(write_csv, curve),
        "even_odds.csv": partial(write_csv, even),
        **sheet_files(chart, voice.credit),
    }
    write_files(folder, "sweep", files, inputs=contest.job.reader.paths)


def print_sweep(contest: Contest, curve: pd.DataFrame, even: pd.DataFrame) -> None:
    config, pair = contest.job.config, (contest.party, contest.rival)
    print_title(config)
    print_line(
        f"Shift is the points moved from {contest.rival} to {contest.party} ({contest.region}). "
        f"{config.words.seats.capitalize()} are the Seat Projection."
    )
    headers = ["Shift", f"{contest.party} lead"]
    goals = {} if even.empty else {"most_seats": "Most", "majority": "Majority"}
    for code in pair:
        headers += [f"{code} {config.words.seats}", *goals.values()]
    rows = []
    for sides in zip(*(records(curve[curve["party"] == code]) for code in pair), strict=True):
        row: list[Any] = [f"{sides[0]['shift']:+g}", f"{sides[0]['lead']:+z.1f}"]
        for side in sides:
            row += [side["projection"], *(odds_label(side[k], config.simulations) for k in goals)]
        rows.append(row)
    print_table("", headers, rows, left=0)
    print_line("")
    for need in records(even):
        goal = "a majority" if need["outcome"] == "majority" else f"most {config.words.seats}"
        if need["lead"] is None:
            print_line(f"{need['party']}, even odds of {goal}: no such shift crosses 50%.")
        else:
            print_line(
                f"{need['party']}, even odds of {goal}: a lead of {need['lead']:+z.1f} "
                f"over {need['rival']} (now {need['lead_now']:+z.1f})."
            )
