"""Numbers and dates as English and French print them, whatever the machine's locale."""

import datetime
from dataclasses import dataclass

SPACE = "\u00a0"  # never breaks a line
_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
_SHORT_MONTHS = {
    "en": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    "fr": "janv. févr. mars avr. mai juin juill. août sept. oct. nov. déc.",
}
_FRENCH_MARKS = str.maketrans({",": SPACE, ".": ",", "%": f"{SPACE}%"})


@dataclass(frozen=True)
class Language:
    code: str  # "en" or "fr"

    def label(self, text: str) -> str:
        """A figure written the English way, such as `>99%` or `1,234.5`, in this language."""
        return text.translate(_FRENCH_MARKS) if self.code == "fr" else text

    def number(self, value: float, decimals: int = 0) -> str:
        return self.label(f"{value:z,.{decimals}f}").replace("-", "−")

    def change(self, value: float, decimals: int = 0) -> str:
        """A number with its sign."""
        return ("+" if round(value, decimals) > 0 else "") + self.number(value, decimals)

    def percent(self, points: float, decimals: int = 0) -> str:
        """42.5 as `42.5%` or `42,5 %`."""
        return self.number(points, decimals) + self.label("%")

    def span(self, low: float, high: float, decimals: int = 0) -> str:
        """`140–200`, or one number where both ends are the same."""
        return "–".join(dict.fromkeys(self.number(end, decimals) for end in (low, high)))

    def date(self, day: datetime.date) -> str:
        """`April 28, 2025` or `28 avril 2025`."""
        comma = "," if self.code == "en" else ""
        return f"{self._day(day, _MONTHS)}{comma} {day.year}"

    def day(self, day: datetime.date) -> str:
        """`Apr 28` or `28 avr.`"""
        return self._day(day, _SHORT_MONTHS)

    def month(self, day: datetime.date) -> str:
        """`Apr 2025` or `avr. 2025`."""
        return f"{_SHORT_MONTHS[self.code].split()[day.month - 1]} {day.year}"

    def _day(self, day: datetime.date, months: dict[str, str]) -> str:
        month = months[self.code].split()[day.month - 1]
        if self.code == "fr":
            return f"{'1er' if day.day == 1 else day.day}{SPACE}{month}"
        return f"{month}{SPACE}{day.day}"
