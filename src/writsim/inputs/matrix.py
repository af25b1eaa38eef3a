"""A table of correlations, with a row and a column for each region."""

from collections.abc import Sequence

import numpy as np

from writsim.election import Floats
from writsim.inputs.checks import refuse_repeats
from writsim.inputs.headers import Layout, find_party, party_lookup
from writsim.inputs.reader import Reader
from writsim.inputs.table import Table
from writsim.names import listing
from writsim.problems import InputError

LAYOUT = Layout("correlation", (), ("region",))


def read_matrix(reader: Reader, name: str, regions: Sequence[str]) -> Floats:
    """(region, region) correlations. One triangle is enough, and other regions are passed over."""
    headings: dict[str, list[str]] = {region: [] for region in regions}
    table = reader.table(name, LAYOUT, headings)
    rows = _region_rows(table, party_lookup(headings))
    for kind, found in (("column", table.parties), ("row", rows)):
        if missing := [region for region in regions if region not in found]:
            raise InputError(
                f"{name}: no {kind} for {listing(missing)}. A correlation matrix has each region "
                "in its header and in its first column."
            )
    order = [rows[region] for region in regions]
    given = np.column_stack([table.numbers(region) for region in regions])[order]
    matrix = np.where(np.isnan(given), given.T, given)
    same = np.eye(len(regions), dtype=bool)
    matrix[same & np.isnan(matrix)] = 1
    upper = np.triu(~same)
    faults = {
        "but a region's correlation with itself is 1. Is this a covariance matrix?": (
            same & (abs(matrix - 1) > 1e-6)
        ),
        "but a correlation is never over 1.": ~same & (given > 1 + 1e-9),
        "but no two regions may move against each other. Write 0, not a negative.": (
            ~same & (given < 0)
        ),
        "which differs from its mirror image, so the matrix is not symmetric.": (
            upper & (abs(matrix - matrix.T) > 1e-6)
        ),
        "and so is its mirror image. Give one of them.": upper & np.isnan(matrix),
    }
    unread = set(table.bad_rows)
    for fault, cells in faults.items():
        for row, column in np.argwhere(cells)[:100]:
            if order[row] not in unread:
                value = table.cells(regions[column])[order[row]] or "blank"
                table.add(order[row], f"{regions[row]} with {regions[column]} is {value}, {fault}")
    if table.bad_rows:
        raise InputError(*reader.problems.errors)
    return np.where(same, 1, (matrix + matrix.T) / 2)


def _region_rows(table: Table, lookup: dict[str, str]) -> dict[str, int]:
    # The first column is often left without a header.
    labels = table.columns.get("region") or next(iter(table.others.values()), [])
    regions = [find_party(label, lookup) or "" for label in labels]
    refuse_repeats(table, regions, regions)
    return {region: row for row, region in enumerate(regions)}
