"""The history: a CSV with one set of headline rows for each as-of date."""

import re
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from filelock import FileLock

from writsim.inputs import cells, grid
from writsim.inputs.headers import Layout
from writsim.inputs.reader import read_table
from writsim.inputs.table import Table
from writsim.names import code_key, listing
from writsim.pipeline.forecast import Forecast
from writsim.pipeline.standings import FIGURES, ODDS, SEATS, standings
from writsim.problems import InputError, Problems
from writsim.publish.csv_text import write_csv
from writsim.publish.safe_write import output_errors, write_file

FORMAT_VERSION = 1
COLUMNS = ("as_of", "party", *FIGURES, "name", "simulations", "format_version")
_WHOLE = ("projection", "median", "low", "high", "simulations", "format_version")
_HEADER_ALONE = re.compile(rb"(\xef\xbb\xbf)?\s*(as_of[^\r\n]*format_version[^\r\n]*\s*)?")


def history_rows(forecast: Forecast) -> pd.DataFrame:
    config = forecast.config
    return standings(forecast).assign(
        as_of=str(config.as_of),
        name=config.name,
        simulations=config.simulations,
        format_version=FORMAT_VERSION,
    )[list(COLUMNS)]


def read_history(path: Path) -> pd.DataFrame:
    """COLUMNS, oldest date first, then any that the user added. `as_of` is YYYY-MM-DD text."""
    data, problems = grid.read_bytes(path, str(path)), Problems()
    if _HEADER_ALONE.fullmatch(data):
        return pd.DataFrame(columns=list(COLUMNS))
    layout = Layout("history", ("as_of", "party", "format_version"), COLUMNS[2:-1])
    table = read_table(grid.readings(data, str(path)), str(path), layout, {}, problems)
    if (table.numbers("format_version") > FORMAT_VERSION).any():
        raise InputError(f"{path}: written by a newer writsim. Upgrade to open it.")
    if missing := [column for column in COLUMNS if column not in table]:
        raise InputError(f"{path}: this history has lost its {listing(missing)} column.")
    if any(table.others.get("", ())):
        problems.add(str(path), "a column has no header. Give it one, so that it can be kept.")
    columns = _typed_columns(table)
    problems.stop_if_any()
    added = {name: texts for name, texts in table.others.items() if name}
    history = pd.DataFrame(columns | added).astype(dict.fromkeys(_WHOLE, "int64"))
    return _by_date(history[[*COLUMNS, *added]])


def history_so_far(path: Path, parties: list[str]) -> pd.DataFrame:
    """The history that a forecast of these parties will join, which may not exist yet."""
    if path.suffix.casefold() in (".xlsx", ".xls"):
        raise InputError(f"{path}: a history is a CSV file. Name it {path.stem}.csv.")
    history = read_history(path) if path.exists() else pd.DataFrame(columns=list(COLUMNS))
    seated = history.loc[history["high"] > 0, "party"].unique()
    if len(seated) and not {*map(code_key, seated)} & {*map(code_key, parties)}:
        raise InputError(
            f"{path}: the history of another election, between {listing(seated)}. "
            "Give each election a history of its own."
        )
    return history


def merged(history: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """The history with `rows` in place of any of the same dates. The user's own columns stay."""
    if added := [column for column in history.columns if column not in COLUMNS]:
        rows = rows.merge(history[["as_of", "party", *added]], how="left", on=["as_of", "party"])
    kept = history[~history["as_of"].isin(rows["as_of"])]
    return _by_date(pd.concat([kept, rows]) if len(kept) else rows)


def record(path: Path, rows: pd.DataFrame) -> None:
    """Merge rows into the file. Writers take turns, and each replaces the file in one step."""
    target = path.resolve()
    with output_errors(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            history = history_so_far(path, rows["party"].tolist())
            write_file(path, partial(write_csv, merged(history, rows)))


def _typed_columns(table: Table) -> dict[str, object]:
    days = table.dates(["as_of"], None)["as_of"].astype(str)
    parties = table.texts("party", required=True)
    table.texts("as_of", required=True)
    numbers = {name: table.numbers(name) for name in (*SEATS, "vote", "format_version")}
    numbers |= {name: table.parse(name, cells.probability, "a probability") for name in ODDS}
    numbers["simulations"] = table.counts("simulations")
    for name in _WHOLE:
        whole = (numbers[name] == numbers[name].round()) & (abs(numbers[name]) < 1e12)
        for row in set(np.flatnonzero(~whole).tolist()) - table.bad_rows:
            table.add(row, f"{name} should be a whole number. Mend it, or delete the date's rows.")
    first: dict[tuple[str, str], int] = {}
    for row, key in enumerate(zip(days, map(code_key, parties), strict=True)):
        if first.setdefault(key, row) != row and row not in table.bad_rows:
            line = table.lines[first[key]]
            table.add(row, f"{parties[row]} on {days[row]} is also on line {line}. Keep one.")
    return {"as_of": days.tolist(), "party": parties, "name": table.texts("name"), **numbers}


def _by_date(history: pd.DataFrame) -> pd.DataFrame:
    return history.sort_values("as_of", kind="stable", ignore_index=True)
