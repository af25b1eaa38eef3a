"""The ridings table, and the columns that describe a riding in any table."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from writsim import limits
from writsim.election import Flags, Floats, Ints, Parties, Ridings, Texts
from writsim.inputs import cells
from writsim.inputs.checks import refuse_repeats
from writsim.inputs.headers import Layout
from writsim.inputs.reader import Reader
from writsim.inputs.table import Table
from writsim.names import code_key, listing, natural_order, one_spelling
from writsim.problems import InputError

LAYOUT = Layout(
    "ridings", ("riding_id|riding", "region"), ("seats", "part_of", "turnout"), limits.RIDINGS
)
LOWEST_TOTAL, HIGHEST_TOTAL = 90, 103


def read_ridings(
    reader: Reader, name: str, parties: Parties, party_names: Mapping[str, Sequence[str]]
) -> tuple[Ridings, Floats]:
    """The map and its (riding, party) shares.

    Problems go to the reader, and the values are only good if there were none.
    """
    table = reader.table(name, LAYOUT, party_names)
    shares = party_shares(table, parties)
    for row in np.flatnonzero(~(shares[:, ~parties.pooled] > 0).any(axis=1)).tolist():
        if row not in table.bad_rows and table.parties:
            table.add(row, "no party that can win has a share. Only pooled parties do.")
    keys = [code_key(riding) for riding in riding_ids(table)]
    refuse_repeats(table, keys, (riding and f"riding {riding}" for riding in riding_ids(table)))
    first_rows = {key: row for row, key in reversed(list(enumerate(keys)))}
    ridings, rows = describe_ridings(table, first_rows.values(), table.counts("turnout"))
    return ridings, shares[rows]


def party_shares(table: Table, parties: Parties, lowest: float = LOWEST_TOTAL) -> Floats:
    """(row, party) shares that total `lowest` to 100. A row a little over is rescaled."""
    absent = [
        code
        for code, pooled in zip(parties.codes, parties.pooled, strict=True)
        if code not in table.parties and not pooled
    ]
    if absent and lowest:
        table.problems.add(
            table.name,
            f"no column for {listing(absent)}. Head a column with each party's code or name, or "
            f"take it out of `parties`. Unused columns: {listing(table.others) or 'none'}.",
        )
    shares = table.shares(parties.codes)
    totals = np.nansum(shares, axis=1).round(8)
    for row in np.flatnonzero((totals > HIGHEST_TOTAL) | ((totals < lowest) & (not absent))):
        if row not in table.bad_rows:
            unlisted = [
                header or "one with no header"
                for header, column in table.others.items()
                if (cells.number(column[row]) or 0) > 0
            ]
            fix = "Correct the row."
            if 0 < totals[row] <= 1.5:
                fix = "It looks like fractions, but other rows are in points. Use one or the other."
            elif unlisted and totals[row] < lowest:
                fix = f"Number columns that `parties` leaves out: {listing(unlisted)}."
            table.add(
                row, f"shares total {totals[row]:g}, not {lowest:g} to {HIGHEST_TOTAL}. {fix}"
            )
    rescaled: Floats = shares * (100 / np.maximum(totals, 100))[:, None]
    return rescaled


def riding_ids(table: Table) -> Texts:
    """Each row's riding: its id, or its name in a table without ids."""
    return table.texts("riding_id" if "riding_id" in table else "riding", required=True)


def describe_ridings(
    table: Table, first_rows: Iterable[int], turnout: Floats
) -> tuple[Ridings, Ints]:
    """The map, from one row for each riding, and those rows in the map's order."""
    ids = riding_ids(table)
    rows = np.array(sorted(first_rows, key=lambda row: natural_order(str(ids[row]))), dtype=np.intp)
    names = table.texts("riding")
    regions = table.texts("region", required="region" in table)[rows]
    spelling = one_spelling(regions)
    if len(set(spelling.values())) > limits.REGIONS:
        raise InputError(f"{table.name}: more than the limit of {limits.REGIONS:,} regions.")
    regions = np.array([spelling[region] for region in regions], dtype=object)
    part_of = _part_of(table, rows, ids, regions)
    ridings = Ridings(
        ids=ids[rows],
        names=np.where(names == "", ids, names)[rows],
        regions=regions,
        seats=_seats(table)[rows],
        part_of=part_of,
        turnout=_turnout(table, rows, turnout, part_of < 0),
    )
    if not 0 < ridings.seats.sum() <= limits.SEATS:
        table.problems.add(table.name, f"seats must total 1 to the limit of {limits.SEATS:,}.")
    return ridings, rows


def _seats(table: Table) -> Ints:
    seats = np.nan_to_num(table.counts("seats"), nan=1)
    for row in np.flatnonzero((seats % 1 != 0) | (seats == 0)):
        table.add(row, f"seats is {seats[row]:g}. Give a whole number, 1 or more.")
    return seats.clip(0, 1e12).astype(np.int64)


def _turnout(table: Table, rows: Ints, turnout: Floats, counted: Flags) -> Floats:
    if np.isnan(turnout[rows]).all():
        return np.ones(len(rows))
    for row in rows[counted & ~(turnout[rows] > 0)]:
        if row not in table.bad_rows:
            table.add(row, "this riding has no votes. If it was not contested, give an estimate.")
    return np.nan_to_num(turnout[rows])


def _part_of(table: Table, rows: Ints, ids: Texts, regions: Texts) -> Ints:
    position = {code_key(riding): index for index, riding in enumerate(ids[rows])}
    parents = table.texts("part_of")[rows]
    part_of = np.full(len(rows), -1)
    for index in np.flatnonzero(parents != ""):
        parent = position.get(code_key(parents[index]))
        if parent is None or parents[parent] or regions[parent] != regions[index]:
            table.add(
                rows[index],
                f"part_of is {parents[index]!r}. It must be the id of another riding in the same "
                "region, and one that is not itself a part.",
            )
        else:
            part_of[index] = parent
    return part_of
