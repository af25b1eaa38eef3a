"""Checks that several kinds of table share. Each fault becomes a problem at its line."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from writsim.election import Texts
from writsim.inputs.headers import find_party, party_lookup
from writsim.inputs.table import Table
from writsim.names import suggestion


def refuse_repeats(
    table: Table, keys: Iterable[Hashable], names: Iterable[str], fix: str = "Keep one."
) -> None:
    """Refuse a row with an earlier row's key. A row whose name is blank may repeat."""
    first_rows: dict[Hashable, int] = {}
    for row, (key, name) in enumerate(zip(keys, names, strict=True)):
        if name and (first := first_rows.setdefault(key, row)) != row:
            table.add(row, f"{name} is repeated from line {table.lines[first]}. {fix}")


def known_parties(table: Table, party_names: Mapping[str, Sequence[str]]) -> Texts:
    """The `party` column as codes. A row that names no known party is refused, and left blank."""
    lookup, texts = party_lookup(party_names), table.texts("party", required=True)
    codes = np.array([find_party(text, lookup) or "" for text in texts], dtype=object)
    for row in np.flatnonzero((codes == "") & (texts != "")):
        table.add(row, f"unknown party {texts[row]!r}. {suggestion(texts[row], party_names)}")
    return codes


def whole_numbers(table: Table, column: str) -> list[int]:
    """A column of votes or seats, in which a blank or a fraction is refused."""
    counts = table.counts(column).tolist()
    for row, number in enumerate(counts):
        if number % 1 != 0 and row not in table.bad_rows:
            cell = table.cells(column)[row]
            table.add(row, f"{column} is {cell[:60]!r}. It should be a whole number.")
    return [0 if row in table.bad_rows else int(number) for row, number in enumerate(counts)]
