"""What a section of the page can hold. Every string is plain text, which the template escapes."""

from collections.abc import Sequence
from dataclasses import dataclass

from writsim.publish.charts.drawing import Chart


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # in small print
    colour: str = ""  # of a swatch before the text


Grid = list[list[Cell | str]]


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    note: str = ""
    left: int = 1  # this many columns hold text, and the rest figures
    folded: bool = False


Part = Chart | Table | str


@dataclass(frozen=True)
class Section:
    name: str  # its anchor, and its key in the text files
    parts: Sequence[Part]
