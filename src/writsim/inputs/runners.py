"""Tables with a row for each party in each riding: odds, forecasts and electorates' chances."""

from collections.abc import Container

import numpy as np

from writsim.election import NATIONAL, Ints, Ridings, Texts
from writsim.inputs.checks import refuse_repeats
from writsim.inputs.ridings import describe_ridings, riding_ids
from writsim.inputs.table import Table
from writsim.names import code_key, name_key


def group_runners(table: Table) -> tuple[Ridings, Ints]:
    """The map, and each row's riding in it. With no region column, there is one region."""
    if "region" not in table:
        table.columns["region"] = [NATIONAL] * len(table)
    key = code_key if "riding_id" in table else name_key
    keys = [key(riding) for riding in riding_ids(table)]
    first_rows: dict[str, int] = {}
    for row, riding in enumerate(keys):
        first = first_rows.setdefault(riding, row)
        for column in ("riding", "region"):
            here, there = table.cells(column)[row], table.cells(column)[first]
            if riding and here and there and name_key(here) != name_key(there):
                table.add(
                    row,
                    f"{column} is {here!r}, but {there!r} on line {table.lines[first]}, for the "
                    "same riding. Make them agree, or give each riding its own riding_id.",
                )
    ridings, rows = describe_ridings(table, first_rows.values(), np.full(len(table), np.nan))
    place = {keys[row]: index for index, row in enumerate(rows)}
    return ridings, np.array([place[riding] for riding in keys], dtype=np.intp)


def refuse_repeated_runners(
    table: Table, places: Ints, parties: Texts, many: Container[str] = (), fix: str = "Keep one."
) -> None:
    """A party has one row in a riding, unless its `name_key` is among those for `many`."""
    names = [f"{p} in this riding" if p and name_key(p) not in many else "" for p in parties]
    refuse_repeats(table, zip(places.tolist(), map(name_key, parties), strict=True), names, fix)
