"""Numbers and yes-or-no answers, as people type them. Each parser returns None for nonsense."""

import math
import re
from collections.abc import Iterable

from writsim.names import name_key

BLANKS = frozenset({"", "-", "–", "—", "--", "na", "n/a", "nan", "null", "none", "s.o.", "s/o"})
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.ASCII | re.IGNORECASE)
_YES = frozenset({"1", "true", "yes", "y", "x", "t", "oui", "o", "vrai", "*", "**"})
_NO = frozenset({"0", "false", "no", "n", "f", "non", "faux"})


def number(cell: str) -> float | None:
    """A number with a decimal point or comma, and perhaps a percent sign. NaN where blank."""
    if cell.casefold() in BLANKS:
        return math.nan
    text = cell.removesuffix("%").rstrip().replace(",", ".").replace("\u2212", "-")
    return float(text) if len(text) < 40 and _NUMBER.fullmatch(text) else None


def probability(cell: str) -> float | None:
    """0.8 or 80%, and NaN where blank. A bare 80 is nonsense, as a bare 1 could then be either."""
    value = number(cell)
    if value is not None and cell.endswith("%"):
        value = round(value / 100, 12)
    return None if value is None or value < 0 or value > 1 else value


def thousands_marks(cells: Iterable[str]) -> str:
    """The marks that group thousands in a column of counts: those never used any other way."""
    distinct = set(cells)
    return "".join(
        mark
        for mark in ",. '’"
        if all(
            re.fullmatch(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+((?!\{mark})[.,]\d+)?", cell)
            for cell in distinct
            if mark in cell and cell.casefold() not in BLANKS
        )
    )


def count(cell: str, marks: str) -> float | None:
    """A number of votes, voters or respondents, whose thousands are grouped by `marks`."""
    if cell.isascii() and cell.isdigit() and len(cell) < 40:
        return float(cell)
    if cell.casefold() in BLANKS:
        return math.nan
    return number(cell.translate(dict.fromkeys(map(ord, marks))))


def flag(cell: str) -> float | None:
    """1 for yes, 0 for no, NaN where blank."""
    if cell.casefold() in BLANKS:
        return math.nan
    key = name_key(re.sub(r"[.,]0+$", "", cell))
    return 1.0 if key in _YES else 0.0 if key in _NO else None
