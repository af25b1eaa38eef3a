"""A chart as plain shapes and labels, from which the page, the SVG and the PNG are all made.

A picture shrunk to a phone has unreadable text. A panel that `stretches` keeps its text's size
and its height at any width. Lengths are CSS pixels, from the top left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from writsim.election import Floats
from writsim.publish.charts.colours import INK

Align = Literal["start", "middle", "end"]
PHONE = 320  # the narrowest that a panel is stretched to
LETTER_WIDTH = 0.6  # of the font's size: a little over the average, in the widest font used


@dataclass(frozen=True)
class Paint:
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dashed: bool = False
    opacity: float = 1  # of the fill


@dataclass(frozen=True)
class Shape:
    points: Floats  # (point, 2)
    paint: Paint


@dataclass(frozen=True)
class Stamp:
    """A small outline that is repeated, and never stretched: a seat, a tile or a dot."""

    outline: Floats  # (point, 2), around the origin
    paint: Paint
    centres: Floats  # (copy, 2)
    letter: str = ""
    letter_colour: str = INK
    ridings: Sequence[int] = ()  # the riding that each copy opens on the page

    @property
    def radius(self) -> float:
        return float(np.abs(self.outline).max())

    @property
    def letter_size(self) -> float:
        return self.radius * (0.95 if len(self.letter) == 1 else 0.72)


@dataclass(frozen=True)
class Label:
    x: float
    y: float  # of the baseline
    text: str
    align: Align = "start"
    size: float = 13
    colour: str = INK
    bold: bool = False
    nudge: float = 0  # to the right, by a length that is not stretched


@dataclass
class Panel:
    width: float
    height: float
    stretches: bool = False
    margins: tuple[float, float] = (0, 0)  # room for labels at each side, which is not stretched
    shapes: list[Shape] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def full_width(self) -> float:
        return self.width + sum(self.margins)

    def add(self, x: ArrayLike, y: ArrayLike, paint: Paint) -> None:
        """A line or an area through these points. Either coordinate may be one number."""
        self.shapes.append(Shape(np.column_stack(np.broadcast_arrays(x, y)).astype(float), paint))

    def flag(self, x: float, text: str) -> None:
        """A label at the top of an upright line, on the side with more room."""
        if x > self.width / 2:
            self.labels.append(Label(x, 13, text, "end", 12, bold=True, nudge=-6))
        else:
            self.labels.append(Label(x, 13, text, "start", 12, bold=True, nudge=6))

    def dot(self, x: float, y: float, paint: Paint, radius: float = 4) -> None:
        self.stamps.append(Stamp(polygon(radius), paint, np.array([[x, y]])))


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str
    note: str  # how to read it
    panels: Sequence[Panel]
    key: Sequence[Sequence[Panel]] = ()  # lines of entries


def polygon(radius: float, sides: int = 24) -> Floats:
    """A closed regular outline with a corner at the top. The default passes for a circle."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack([radius * np.sin(angles), -radius * np.cos(angles)])


def key_entry(text: str, outline: Floats, paint: Paint, letter: str = "", ink: str = INK) -> Panel:
    """One mark, and what it stands for."""
    left = 2 * float(np.abs(outline[:, 0]).max()) + 2
    stamp = Stamp(outline, paint, np.array([[left / 2, 12]]), letter, ink)
    label = Label(left + 4, 16.5, text := shortened(text, 400))
    return Panel(round(left + 10 + 0.92 * text_width(text)), 24, stamps=[stamp], labels=[label])


def text_width(text: str, size: float = 13) -> float:
    return len(text) * size * LETTER_WIDTH


def shortened(text: str, width: float, size: float = 13) -> str:
    room = max(2, int(width / (size * LETTER_WIDTH) + 1e-9))
    return text if len(text) <= room else text[: room - 1].rstrip() + "…"


def ticks(low: float, high: float, most: int = 6) -> list[int]:
    """At most this many round whole numbers, from `low` to `high`."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < most)
    return list(range(int(np.ceil(low / step)) * step, int(high) + 1, step))


def spread(places: Sequence[float], gap: float, last: float) -> list[float]:
    """The places, moved so that labels there are `gap` apart and none is past `last`."""
    order = np.argsort(places, kind="stable")
    steps = np.arange(len(order)) * gap
    moved = np.empty(len(order))
    pushed = np.maximum.accumulate(np.asarray(places)[order] - steps)
    moved[order] = np.minimum(pushed, last - steps.max(initial=0)) + steps
    return [float(place) for place in moved]
