"""A table's cells as typed columns. A cell that makes no sense becomes a problem with its line."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from writsim.election import Days, Floats, Texts
from writsim.inputs import cells, dates
from writsim.problems import Problems


@dataclass
class Table:
    name: str
    lines: list[int]
    columns: dict[str, list[str]]  # by the layout's name for each
    parties: dict[str, list[str]]  # by party code
    others: dict[str, list[str]]  # by header
    problems: Problems
    bad_rows: set[int] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, column: str) -> bool:
        return column in self.columns

    def add(self, row: int | np.integer, message: str) -> None:
        self.bad_rows.add(int(row))
        self.problems.add(f"{self.name}, line {self.lines[row]}", message)

    def cells(self, column: str) -> list[str]:
        """A column's text: all blank where the table lacks it."""
        for group in (self.columns, self.parties, self.others):
            if column in group:
                return group[column]
        return self._blanks

    @cached_property
    def _blanks(self) -> list[str]:
        """Made once, since checks ask for a column again at each row."""
        return [""] * len(self)

    def texts(self, column: str, *, required: bool = False) -> Texts:
        texts = np.array(self.cells(column), dtype=object)
        if required:
            for row in np.flatnonzero(texts == ""):
                self.add(
                    row, f"{column} is blank. Fill it in (a merged cell too), or delete the row."
                )
        return texts

    def numbers(self, column: str) -> Floats:
        """NaN where blank."""
        return self.parse(column, cells.number, "a number")

    def number_columns(self, but: Container[str] = ()) -> list[str]:
        """The headers of other columns that hold numbers, and so might be parties."""
        return [
            header
            for header, column in self.others.items()
            if header not in but and any((cells.number(cell) or 0) > 0 for cell in set(column))
        ]

    def counts(self, column: str) -> Floats:
        """Numbers that cannot be negative and may have their thousands grouped."""
        marks = cells.thousands_marks(self.cells(column))
        counts = self.parse(column, partial(cells.count, marks=marks), "a number")
        for row in np.flatnonzero((counts < 0) | (counts > 1e12)):
            self.add(row, f"{column} is {self.cells(column)[row]}, which cannot be a count.")
        return counts

    def flags(self, column: str) -> Floats:
        """1, 0, or NaN where blank."""
        return self.parse(column, cells.flag, "yes or no (1 or 0)")

    def parse(self, column: str, parser: Callable[[str], float | None], expected: str) -> Floats:
        texts = self.cells(column)
        values = {text: parser(text) for text in set(texts)}
        if None in values.values():
            for row, text in enumerate(texts):
                if values[text] is None:
                    self.add(row, f"{column} is {text[:60]!r}, which is not {expected}.")
        return np.array([values[text] for text in texts], dtype=float)

    def shares(self, columns: Sequence[str]) -> Floats:
        """(row, column) shares in points, from points, percentages or a table of fractions."""
        shares = np.column_stack([self.numbers(column) for column in columns])
        signed = (cell for name in columns for cell in set(self.cells(name)) if "%" in cell)
        if not any(map(cells.number, signed)):
            totals = np.nansum(shares, axis=1)
            # Judged on the typical row, so that one typing slip is reported as that one line.
            if (totals > 0).any() and np.median(totals[totals > 0]) <= 1.5:
                shares = shares * 100
        for row, column in np.argwhere((shares < 0) | (shares > 103)):
            name = columns[column]
            self.add(row, f"{name} is {self.cells(name)[row]}, but a share runs from 0 to 100%.")
        return shares.round(10)

    def dates(self, columns: Sequence[str], order: str | None) -> Mapping[str, Days]:
        """Columns of dates, NaT where blank. One order of day and month must fit them all."""
        readings = {text: dates.readings(text) for name in columns for text in {*self.cells(name)}}
        orders = [order] if order else dates.orders_that_fit(readings.values())
        days = {
            text: np.datetime64(found.get(orders[0], "NaT"), "D")
            for text, found in readings.items()
        }
        unsure = {t for t, found in readings.items() if len({found.get(o) for o in orders}) > 1}
        unread = {text for text, day in days.items() if text and np.isnat(day)}
        for name in columns if unsure or unread else ():
            for row, text in enumerate(self.cells(name)):
                if text in unsure:
                    unsure = set()  # one cause, so one message
                    options = " or ".join(f"{d} ({o})" for o, d in readings[text].items())
                    self.add(
                        row,
                        f"{name} {text!r} is ambiguous: day and month could be swapped, to give "
                        f"{options}. Write dates as YYYY-MM-DD, or set `date_order` in the config.",
                    )
                elif text in unread:
                    why = (
                        f"not a {orders[0]} date like the rest" if readings[text] else "not a date"
                    )
                    self.add(row, f"{name} {text[:60]!r} is {why}. Write it as YYYY-MM-DD.")
        counts = {text: day.astype(np.int64).item() for text, day in days.items()}
        return {
            name: np.array([counts[text] for text in self.cells(name)], np.int64).view(
                "datetime64[D]"
            )
            for name in columns
        }
