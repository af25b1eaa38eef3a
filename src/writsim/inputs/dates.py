"""Dates as people type them, in English or French, with no guess between day and month."""

import datetime
import re
from collections.abc import Iterable

from writsim.names import name_key

ORDERS = DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day-first", "month-first", "year-first"
_MONTHS = (
    "january janvier", "february fevrier", "march mars", "april avril", "may mai", "june juin",
    "july juillet", "august aout", "september septembre", "october octobre", "november novembre",
    "december decembre",
)  # fmt: skip
_ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_TIME = re.compile(r"[T ,]+\d\d?:\d\d.*$")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun|lun|mard|mer|jeu|ven|sam|dim)[a-z]*\W+")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th|er)\b")
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_RANGE = re.compile(r"[-\u2010-\u2015]|\b(to|au)\b")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)


def readings(cell: str) -> dict[str, datetime.date]:
    """The date that a cell gives under each order of day, month and year that fits it."""
    if iso := _ISO.fullmatch(cell):
        return dict.fromkeys(ORDERS, date) if (date := _date(*iso.groups())) else {}
    text = _plain(cell)
    parts = _PART.findall(text) if len(text) < 40 else []
    if len(parts) == 3 and max(len(part) for part in ("", *filter(str.isdecimal, parts))) < 4:
        # With no full year, `Sept 24-27` and `9/24-27` are days of a month, and not of 2027.
        _, before, after, _ = _PART.split(text)
        if parts[1].isdecimal() and (before != after or not parts[2].isdecimal()):
            return {}
    if len(parts) == 3 and all(map(str.isdecimal, parts)) and len(parts[0]) < 3:
        first, second, third = parts
        dates = {DAY_FIRST: _date(third, second, first), MONTH_FIRST: _date(third, first, second)}
        if len(third) == 2 and "-" in text:
            dates[YEAR_FIRST] = _date(first, second, third)
    else:
        dates = dict.fromkeys(ORDERS, _unambiguous(parts))
    return {order: date for order, date in dates.items() if date}


def span(cell: str) -> tuple[str, str] | None:
    """The first and last day of a range such as `24–27 Sep 2026` or `Aug 30 to Sept 2, 2026`."""
    text = _plain(cell).removeprefix("du ")
    for mark in _RANGE.finditer(text) if len(text) < 80 and not readings(cell) else ():
        first, last = text[: mark.start()].strip(), text[mark.end() :].strip()
        if readings(first) and readings(last):
            return first, last
        sides = [_PART.findall(side) for side in (first, last)]
        months = [part for side in sides for part in side if not part.isdecimal()]
        numbers = [[part for part in side if part.isdecimal()] for side in sides]
        if 0 < len(months) < 3 and list(map(len, numbers)) == [1, 2]:
            (start,), (end, year) = numbers
            days = f"{start} {months[0]} {year}", f"{end} {months[-1]} {year}"
            if len(year) == 4 and all(map(readings, days)):
                if readings(days[0])[DAY_FIRST].month > readings(days[1])[DAY_FIRST].month:
                    return f"{start} {months[0]} {int(year) - 1}", days[1]
                return days
    return None


def orders_that_fit(cells: Iterable[dict[str, datetime.date]]) -> list[str]:
    """The orders that can read the most cells of a column."""
    fits = dict.fromkeys(ORDERS, 0)
    for dates in cells:
        for order in dates:
            fits[order] += 1
    return [order for order, count in fits.items() if count == max(fits.values())]


def _plain(cell: str) -> str:
    return _ORDINAL.sub("", _WEEKDAY.sub("", _TIME.sub("", cell).casefold()))


def _unambiguous(parts: list[str]) -> datetime.date | None:
    numbers = [part for part in parts if part.isdecimal()]
    if len(parts) == len(numbers) == 1:
        if len(digits := parts[0]) == 5:  # a spreadsheet's count of days
            return _EXCEL_EPOCH + datetime.timedelta(int(digits))
        return _date(digits[:4], digits[4:6], digits[6:]) if len(digits) == 8 else None
    if len(parts) != 3 or len(numbers) < 2:
        return None
    if len(numbers) == 3:
        return _date(*numbers)
    word = name_key(next(part for part in parts if not part.isdecimal()))
    months = [str(month) for month, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return _date(year, months[0], day) if len(months) == 1 and len(word) >= 3 else None


def _date(year: str, month: str, day: str) -> datetime.date | None:
    try:
        century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900  # as POSIX has it
        date = datetime.date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return date if 1700 <= date.year < 2200 else None
