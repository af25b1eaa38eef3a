"""Finding an agency's table in a file, whichever way the file was saved."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from writsim import limits
from writsim.inputs import grid
from writsim.inputs.headers import Layout
from writsim.inputs.reader import HEADER_SEARCH_ROWS, read_table
from writsim.inputs.table import Table
from writsim.names import name_key
from writsim.problems import InputError, Problems


@dataclass(frozen=True)
class Format:
    """A published table. Each column is a pattern for the start of its header's `name_key`."""

    name: str
    required: Mapping[str, str]
    optional: Mapping[str, str]
    footnotes: bool = False

    def header(self, cells: Sequence[str]) -> list[str] | None:
        """The row with our names for the columns that we know, if it is this format's header."""
        keys, names = [name_key(cell) for cell in cells], list(cells)
        for column, pattern in {**self.required, **self.optional}.items():
            places = [place for place, key in enumerate(keys) if re.match(pattern, key)]
            if not places and column in self.required:
                return None
            for place in places:
                names[place] = column
        return names


def find_table(
    data: bytes, name: str, formats: Iterable[Format], problems: Problems
) -> tuple[Format, Table] | None:
    """The first format whose header is in the file, and the rows under it."""
    for _, rows in grid.readings(data, name):
        if found := _find_header(rows, formats):
            form, line, header = found
            body = _without_footnotes(rows) if form.footnotes else rows
            optional = tuple(column for column in form.optional if column in header)
            layout = Layout(form.name, tuple(form.required), optional)
            reading = "", chain([(line, header)], body)
            return form, read_table([reading], name, layout, {}, problems)
    return None


def _find_header(
    rows: grid.Rows, formats: Iterable[Format]
) -> tuple[Format, int, list[str]] | None:
    with suppress(InputError):  # split at the wrong delimiter, quotes need not pair up
        for line, row in islice((entry for entry in rows if any(entry[1])), HEADER_SEARCH_ROWS):
            cells = [grid.clean(cell) for cell in row[: limits.TABLE_COLUMNS + 1]]
            for form in formats:
                if header := form.header(cells):
                    return form, line, header
    return None


def _without_footnotes(rows: grid.Rows) -> Iterator[tuple[int, list[str]]]:
    for line, row in rows:
        filled = [cell for cell in map(str.strip, row) if cell]
        if len(filled) != 1 or filled[0][0].isdigit():
            yield line, row
