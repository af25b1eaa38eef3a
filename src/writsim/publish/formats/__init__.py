"""A run's tables in the formats that --format adds to its CSV files."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from writsim.names import suggestion
from writsim.problems import Problems
from writsim.publish.csv_text import print_csv, write_csv
from writsim.publish.records import records
from writsim.publish.safe_write import Writer, write_json

Tables = Mapping[str, pd.DataFrame]

# For each wide table: the table that it spreads, the columns that make a row, and the figure.
_WIDE = {
    "seat_distribution": ("seat_distribution", ["seats"], "probability"),
    "region_seats": ("regions", ["region"], "projection"),
    "riding_shares": ("riding_parties", ["riding_id", "riding", "region"], "share"),
    "riding_odds": ("riding_parties", ["riding_id", "riding", "region"], "probability"),
    "past_seats": ("past_runs", ["as_of"], "projection"),
    "past_majority": ("past_runs", ["as_of"], "majority"),
    "past_most_seats": ("past_runs", ["as_of"], "most_seats"),
    "past_vote": ("past_runs", ["as_of"], "vote"),
    "scenario_seats": ("scenarios", ["scenario"], "projection"),
    "comparison": ("comparison", ["config"], "projection"),
}
_OTHER_NAMES = {"excel": "xlsx", "fr": "csv-fr"}


def chosen_formats(texts: Iterable[str], problems: Problems) -> list[str]:
    """The formats that texts such as `xlsx,json` name. Plain CSV is always written."""
    words = [word for text in texts for word in text.casefold().replace(",", " ").split()]
    names = list(dict.fromkeys(_OTHER_NAMES.get(word, word) for word in words if word != "csv"))
    for name in names:
        if name not in FORMATS:
            problems.add("--format", f"unknown format {name!r}. {suggestion(name, FORMATS)}")
    if "parquet" in names and not find_spec("pyarrow"):
        problems.add("--format", "Parquet needs one more package: pip install pyarrow")
    return names


def format_files(tables: Tables, formats: Iterable[str]) -> dict[str, Writer]:
    return {name: write for kind in formats for name, write in FORMATS[kind](tables).items()}


def _excel(tables: Tables) -> dict[str, Writer]:
    from writsim.publish.formats.workbook import write_workbook

    return {"tables.xlsx": partial(write_workbook, tables)}


def _json(tables: Tables) -> dict[str, Writer]:
    return {"tables.json": partial(write_json, {name: records(t) for name, t in tables.items()})}


def _parquet(tables: Tables) -> dict[str, Writer]:
    return {f"parquet/{n}.parquet": partial(t.to_parquet, index=False) for n, t in tables.items()}


def _french(tables: Tables) -> dict[str, Writer]:
    return {f"csv-fr/{name}.csv": partial(_write_french, table) for name, table in tables.items()}


def _write_french(table: pd.DataFrame, path: Path) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as cp1252 and garbles every accent.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        print_csv(table, file, sep=";", decimal=",")


def _wide(tables: Tables) -> dict[str, Writer]:
    order = tables["seats"]["party"].tolist() if "seats" in tables else []
    return {
        f"wide/{name}.csv": partial(write_csv, _by_party(tables[source], keys, figure, order))
        for name, (source, keys, figure) in _WIDE.items()
        if source in tables and tables[source][figure].notna().any()
    }


def _by_party(table: pd.DataFrame, keys: list[str], figure: str, order: list[str]) -> pd.DataFrame:
    """A column for each party, which is the shape that line and stacked charts take."""
    wide = table.pivot(index=keys, columns="party", values=figure)
    wide = wide[[party for party in dict.fromkeys([*order, *table["party"]]) if party in wide]]
    if keys == ["seats"]:
        wide = wide.reindex(pd.RangeIndex(wide.index.max() + 1, name="seats"))
        return wide.fillna(0).reset_index()
    return wide.reindex(table.set_index(keys).index.unique()).convert_dtypes().reset_index()


FORMATS: dict[str, Callable[[Tables], dict[str, Writer]]] = {
    "xlsx": _excel,
    "parquet": _parquet,
    "json": _json,
    "csv-fr": _french,
    "wide": _wide,
}
