"""The one table reader: CSV, TSV, Excel or a DataFrame in, a Table out."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from pathlib import Path

import pandas as pd

from writsim import limits
from writsim.inputs import grid
from writsim.inputs.headers import Header, Layout, match_header, party_lookup
from writsim.inputs.table import Table
from writsim.names import listing
from writsim.problems import InputError, Problems

HEADER_SEARCH_ROWS = 50


@dataclass
class Reader:
    """Reads a job's files, and remembers each one's SHA-256 and every problem found."""

    folder: Path = Path()
    problems: Problems = field(default_factory=Problems)
    frames: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # stand in for files, by name
    digests: dict[str, str] = field(default_factory=dict)
    paths: list[Path] = field(default_factory=list)

    def path(self, name: str) -> Path:
        return self.folder / Path(name).expanduser()

    def read(self, name: str, limit: int = limits.TABLE_BYTES) -> bytes:
        path = self.path(name)
        data = grid.read_bytes(path, name, limit)
        self.digests[name] = hashlib.sha256(data).hexdigest()
        self.paths.append(path)
        return data

    def table(
        self, name: str, layout: Layout, parties: Mapping[str, Sequence[str]] | None = None
    ) -> Table:
        """Read a table. `parties` gives the other names of each code that may head a column."""
        if (frame := self.frames.get(name)) is not None:
            self.digests[name] = hashlib.sha256(frame.to_csv().encode()).hexdigest()
            readings: Iterable[tuple[str, grid.Rows]] = [("", grid.frame_rows(frame))]
        else:
            readings = grid.readings(self.read(name), name)
        return read_table(readings, name, layout, parties or {}, self.problems)


def read_table(
    readings: Iterable[tuple[str, grid.Rows]],
    name: str,
    layout: Layout,
    parties: Mapping[str, Sequence[str]],
    problems: Problems,
) -> Table:
    """Take the reading whose header fits the layout best, and gather the rows under it."""
    lookup = party_lookup(parties)
    found = [(*_find_header(rows, layout, lookup), sheet, rows) for sheet, rows in readings]
    if not any(header.cells for header, *_ in found):
        raise InputError(f"{name}: the file is empty. It should be the {layout.kind} table.")
    header, line, sheet, rows = max(found, key=lambda entry: entry[0].score)
    if header.missing:
        missing = " and no ".join(entry.replace("|", " or ") for entry in header.missing)
        raise InputError(
            f"{name}, line {line}: no {missing} column, which the {layout.kind} table needs. "
            f"The header reads: {listing((cell[:40] for cell in header.cells), most=20)}."
        )
    if sheet and len(rivals := [s for h, _, s, _ in found if h.score == header.score]) > 1:
        raise InputError(
            f"{name}: sheets {listing(rivals)} could each be the {layout.kind} table. "
            "Hide or delete all but one."
        )
    for column, positions in (header.columns | header.parties).items():
        if len(positions) > 1:
            places = " and ".join(f"{at + 1} ({header.cells[at]})" for at in positions)
            problems.add(f"{name}, line {line}", f"columns {places} are both {column}. Keep one.")
    return _gather(rows, header, name, layout, problems)


def _find_header(rows: grid.Rows, layout: Layout, lookup: Mapping[str, str]) -> tuple[Header, int]:
    """Read past any title to the first row that has the required columns, or else the nearest."""
    best = Header([], {}, {}, list(layout.required)), 1
    try:
        for line, row in islice((entry for entry in rows if any(entry[1])), HEADER_SEARCH_ROWS):
            while row and not row[-1].strip():
                row.pop()
            if len(row) < 2 and best[0].cells:
                continue
            cells = [grid.clean(cell) for cell in row[: limits.TABLE_COLUMNS + 1]]
            header = match_header(cells, layout, lookup)
            if not header.missing and len(cells) > 1 and header.score[1] >= layout.fewest_known:
                return header, line
            if (header.score, not best[0].cells) > (best[0].score, False):
                best = header, line
    except InputError:
        if not best[0].cells:
            raise
    return Header(best[0].cells, best[0].columns, {}, best[0].missing or ["party"]), best[1]


def _gather(
    rows: grid.Rows, header: Header, name: str, layout: Layout, problems: Problems
) -> Table:
    width = len(header.cells)
    if width > limits.TABLE_COLUMNS:
        raise InputError(f"{name}: more than the limit of {limits.TABLE_COLUMNS:,} columns.")
    lines, body, ridings = [], [], set()
    riding = header.columns.get("riding_id") or header.columns.get("riding")
    for line, row in rows:
        if not "".join(row).strip(" \t\xa0\x1a"):
            continue
        if len(row) < width:
            row += [""] * (width - len(row))
        elif len(row) > width and "".join(row[width:]).strip():
            problems.add(
                f"{name}, line {line}",
                f"{len(row)} cells under a header of {width}. Put quotes around any cell that "
                "holds a comma (a decimal comma too), and give every column a header, in one row.",
            )
            continue
        lines.append(line)
        body.append(row)
        if riding:
            ridings.add(row[riding[0]].strip())
        if len(ridings) > limits.RIDINGS:
            raise InputError(f"{name}: more than the limit of {limits.RIDINGS:,} ridings.")
        if len(body) > layout.most_rows:
            what = "ridings" if layout.most_rows == limits.RIDINGS else "rows"
            raise InputError(f"{name}: more than the limit of {layout.most_rows:,} {what}.")
    if not body and not layout.may_be_empty:
        problems.stop_if_any()
        raise InputError(f"{name}: no rows under the header.")

    def column(position: int) -> list[str]:
        raw = list(map(itemgetter(position), body))
        cleaned = {cell: grid.clean(cell) for cell in set(raw)}
        return list(map(cleaned.__getitem__, raw))

    known = {at for group in (header.columns, header.parties) for p in group.values() for at in p}
    columns = {key: column(positions[0]) for key, positions in header.columns.items()}
    for key in columns.keys() & {"riding_id", "part_of"}:
        # 10001.0 is 10001 after a trip through a program that holds numbers as floats.
        if all(cell.endswith(".0") and cell[:-2].isdigit() for cell in columns[key] if cell):
            columns[key] = [cell.removesuffix(".0") for cell in columns[key]]
    return Table(
        name,
        lines,
        columns,
        {code: column(positions[0]) for code, positions in header.parties.items()},
        {header.cells[at]: column(at) for at in range(width) if at not in known},
        problems,
    )
