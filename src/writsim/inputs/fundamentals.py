"""The table behind a regression prior: past elections' shares, and what might predict them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import NATIONAL, Days, Floats, Ints, Texts
from writsim.inputs.checks import known_parties, refuse_repeats
from writsim.inputs.headers import Layout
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

    keys = list(zip(dates.astype(str), map(name_key, regions), strict=True))
    own = ~np.isnat(dates)
    if "party" in table:
        own &= known_parties(table, party_names) == party
    refuse_repeats(table, keys, np.where(own, "this date", ""))
    if len(reader.problems.errors) > before:
        reader.problems.stop_if_any()
    kept = np.array(sorted(np.flatnonzero(own).tolist(), key=keys.__getitem__), dtype=np.intp)
    return Fundamentals(table, kept, dates[kept], regions[kept], shares[kept], values[kept])
