"""Seats on a shared axis: whole distributions, or just their ranges."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints
from writsim.publish.charts.colours import GRID, INK, MUTED, PAPER, as_text, mix
from writsim.publish.charts.drawing import PHONE, Label, Paint, Panel, shortened, text_width, ticks
from writsim.publish.charts.language import Language

WIDTH, LINE = 720, 18
SMALL_WIDTH, SMALL_ROW = 260, 22


@dataclass(frozen=True)
class Range:
    name: str
    colour: str
    centre: int
    low: int
    high: int
    figures: str  # printed at the right


@dataclass(frozen=True)
class Distribution:
    range: Range
    seats: Ints  # consecutive
    probabilities: Floats


def distributions(
    rows: Sequence[Distribution], line: tuple[int, str] | None, language: Language
) -> Panel:
    """A histogram for each row, scaled to its own peak. `line` is the majority and its label."""
    ends = [int(row.seats[end]) for row in rows for end in (0, -1)] + ([line[0]] if line else [])
    ends += [row.range.centre for row in rows]  # a projection can lie outside every simulation
    pad = (max(ends) - min(ends)) * 0.02
    first, last = max(min(ends) - pad, 0) - 0.5, max(ends) + pad + 0.5
    top = 22 if line else 0
    # Where a name would run into its figures on a phone, the figures go on a line below.
    crowded = any(text_width(row.range.name + row.range.figures, 12) > PHONE for row in rows)
    bars = min(max(48, 220 // len(rows)), 130)
    step = bars + 20 + LINE * (1 + crowded)
    panel = Panel(WIDTH, top + step * len(rows) + 20, stretches=True)

    def across(seats: Floats | Ints | float) -> Floats:
        return np.asarray((seats - first) / (last - first) * WIDTH)

    marks = ticks(first, last, 8)
    for place, row in enumerate(rows):
        floor, extent = top + step * (place + 1), row.range
        for mark in marks:
            panel.add(across(mark), [floor - bars, floor], Paint(stroke=GRID))
        heights = floor - bars * row.probabilities / row.probabilities.max()
        inside = (row.seats >= extent.low) & (row.seats <= extent.high)
        for shown, colour in (
            (slice(None), mix(extent.colour, PAPER, 0.6)),
            (inside, extent.colour),
        ):
            edges = np.append(row.seats[shown], row.seats[shown][-1] + 1) - 0.5
            tops = np.concatenate([[floor], heights[shown].repeat(2), [floor]])
            panel.add(across(edges).repeat(2), tops, Paint(colour))
        panel.add([0, WIDTH], floor, Paint(stroke=MUTED))
        panel.dot(float(across(extent.centre)), floor, Paint(PAPER, INK, 1.5), 3.5)
        if line:  # on the edge of its bar, so that every majority lies to the right
            reach = [floor - bars - 4, floor]
            panel.add(across(line[0] - 0.5), reach, Paint(stroke=INK, width=1.5, dashed=True))
        name = shortened(extent.name, PHONE + 50, 14)
        panel.labels += [
            Label(
                0,
                floor - bars - 8 - LINE * crowded,
                name,
                size=14,
                colour=as_text(extent.colour),
                bold=True,
            ),
            Label(WIDTH, floor - bars - 8, extent.figures, "end"),
        ]
    for mark in marks:
        text = language.number(mark)
        panel.labels.append(Label(float(across(mark)), panel.height - 2, text, "middle", 12, MUTED))
    if line:
        x = float(across(line[0] - 0.5))
        panel.add(x, [2, top], Paint(stroke=INK, width=1.5, dashed=True))
        panel.flag(x, line[1])
    return panel


def ranges(title: str, size: str, rows: Sequence[Range], seats: int) -> Panel:
    """A bar for each range and a dot for its centre, on an axis from none to all the `seats`."""
    panel = Panel(SMALL_WIDTH, 28 + SMALL_ROW * len(rows), stretches=True)
    left, right = 0.2 * SMALL_WIDTH, 0.66 * SMALL_WIDTH
    panel.labels += [
        Label(0, 14, shortened(title, SMALL_WIDTH - text_width(size, 12), 14), size=14, bold=True),
        Label(SMALL_WIDTH, 14, size, "end", 12, MUTED),
    ]
    panel.add([0, SMALL_WIDTH], 21, Paint(stroke=MUTED))
    for place, row in enumerate(rows):
        y = 36 + SMALL_ROW * place
        low, centre, high = (
            left + (right - left) * np.array([row.low, row.centre, row.high]) / seats
        )
        panel.add([left, right], y, Paint(stroke=GRID, width=8))
        panel.add([low, high], y, Paint(stroke=mix(row.colour, PAPER, 0.4), width=8))
        panel.dot(centre, y, Paint(as_text(row.colour), PAPER), 5)
        panel.labels += [
            Label(
                0, y + 4, shortened(row.name, left - 4, 12), "start", 12, as_text(row.colour), True
            ),
            Label(SMALL_WIDTH, y + 4, row.figures, "end", 12),
        ]
    return panel
