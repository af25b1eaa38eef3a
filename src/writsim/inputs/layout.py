"""The layout table: where each riding's tile goes on the report's map."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from writsim import limits
from writsim.election import Ridings
from writsim.inputs.headers import Layout
from writsim.inputs.joins import UNKNOWN, RidingIndex
from writsim.inputs.reader import Reader
from writsim.names import listing

LAYOUT = Layout("layout", ("riding_id|riding", "col", "row"), most_rows=limits.RIDINGS)
FURTHEST = 1000  # from 0, in tiles


def read_layout(
    reader: Reader, name: str, ridings: Ridings, renamed: Mapping[str, str]
) -> pd.DataFrame:
    """`riding_id, col, row` in the map's order. It is only good if the reader met no problem."""
    table = reader.table(name, LAYOUT)
    cells = np.column_stack([table.numbers("col"), table.numbers("row")])
    whole = (cells == cells.round()) & (abs(cells) <= FURTHEST)
    for row in np.flatnonzero(~whole.all(axis=1)).tolist():
        if row not in table.bad_rows:
            table.add(row, f"col and row must be whole numbers from -{FURTHEST} to {FURTHEST}.")
    placed: dict[int, int] = {}
    taken: dict[tuple[float, ...], int] = {}
    for row, riding in enumerate(RidingIndex(ridings, renamed).rows(table).tolist()):
        if riding != UNKNOWN and (first := placed.setdefault(riding, row)) != row:
            table.add(
                row, f"{ridings.names[riding]} is also on line {table.lines[first]}. Keep one."
            )
        elif (first := taken.setdefault(tuple(cells[row]), row)) != row:
            table.add(row, f"line {table.lines[first]} has the same col and row. Move one tile.")
    if missing := [ridings.names[riding] for riding in range(len(ridings)) if riding not in placed]:
        reader.problems.add(name, f"no tile for {listing(missing)}. Add a row for each.")
    cells = np.nan_to_num(cells[[placed.get(riding, 0) for riding in range(len(ridings))]])
    columns, rows = cells.clip(-FURTHEST, FURTHEST).astype(np.int64).T
    return pd.DataFrame({"riding_id": ridings.ids, "col": columns, "row": rows})
