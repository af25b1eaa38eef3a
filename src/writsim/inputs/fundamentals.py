"""The table behind a regression prior: past elections' shares, and what might predict them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import NATIONAL, Days, Floats, Ints, Texts
from writsim.inputs.headers import Layout, find_party, party_lookup
from writsim.inputs.reader import Reader
from writsim.inputs.table import Table
from writsim.names import name_key, suggestion

LAYOUT = Layout("prior", ("date", "share"), ("region", "party"))


@dataclass(frozen=True)
class Fundamentals:
    """One party's rows, in order of date and region."""

    table: Table
    rows: Ints  # each one's place in the table
    dates: Days
    regions: Texts
    shares: Floats  # NaN where blank
    predictors: Floats  # (row, predictor), NaN where blank


def read_fundamentals(
    reader: Reader,
    name: str,
    predictors: Sequence[str],
    party: str,
    party_names: Mapping[str, Sequence[str]],
    date_order: str | None,
) -> Fundamentals:
    before = len(reader.problems.errors)
    table = reader.table(name, LAYOUT)
    headers = {name_key(header): header for header in table.others}
    values = np.full((len(table), len(predictors)), np.nan)
    for column, predictor in enumerate(predictors):
        if header := headers.get(name_key(predictor)):
            values[:, column] = table.numbers(header)
        else:
            hint = suggestion(predictor, table.others)
            reader.problems.add(name, f"no column for the predictor {predictor!r}. {hint}")
    table.texts("date", required=True)
    dates = table.dates(["date"], date_order)["date"]
    shares = table.shares(["share"])[:, 0]
    regions = np.array([text or NATIONAL for text in table.texts("region")], dtype=object)

    rows = list(range(len(table)))
    if "party" in table:
        lookup, parties = party_lookup(party_names), table.texts("party", required=True)
        for row in rows:
            if parties[row] and not find_party(parties[row], lookup):
                hint = suggestion(parties[row], party_names)
                table.add(row, f"unknown party {parties[row]!r}. {hint}")
        rows = [row for row in rows if find_party(parties[row], lookup) == party]
    first: dict[tuple[str, str], int] = {}
    for row in rows:
        seen = first.setdefault((str(dates[row]), name_key(regions[row])), row)
        if seen != row and row not in table.bad_rows:
            table.add(row, f"this date and region are also on line {table.lines[seen]}. Keep one.")
    if len(reader.problems.errors) > before:
        reader.problems.stop_if_any()
    kept = np.array([first[key] for key in sorted(first)], dtype=np.intp)
    return Fundamentals(table, kept, dates[kept], regions[kept], shares[kept], values[kept])
