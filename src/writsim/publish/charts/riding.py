"""One riding's simulated vote, as overlapping histograms. report.js draws the same on the page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writsim.publish.charts.colours import GRID, MUTED, as_text
from writsim.publish.charts.drawing import PHONE, Label, Paint, Panel, text_width, ticks
from writsim.publish.charts.language import Language

WIDTH, BARS, LANE = 720, 190, 15
LEVELS = 90  # a bar's height is one of this many, so that one character holds it


@dataclass(frozen=True)
class Curve:
    code: str
    colour: str
    first: int  # the share, in whole points, of the first bar
    heights: Sequence[int]  # up to LEVELS
    centre: float


def axis_end(curves: Sequence[Curve]) -> int:
    return min(100, -(-max(curve.first + len(curve.heights) for curve in curves) // 10) * 10)


def lanes(curves: Sequence[Curve]) -> list[int]:
    """The line above the chart on which each curve's label stands clear of the others."""
    points = axis_end(curves) / PHONE
    taken: list[tuple[int, float]] = []
    found = [0] * len(curves)
    for place in sorted(range(len(curves)), key=lambda place: -curves[place].centre):
        curve = curves[place]
        # A label starts at its pointer. Going right to left, it rises above any that it would hit.
        end = curve.centre + (text_width(curve.code, 12) + 8) * points
        found[place] = max((lane + 1 for lane, start in taken if start < end), default=0)
        taken.append((found[place], curve.centre))
    return found


def riding_panel(curves: Sequence[Curve], language: Language) -> Panel:
    end, lines = axis_end(curves), lanes(curves)
    top = LANE * (max(lines) + 1) + 6
    floor, scale = top + BARS, WIDTH / (end + 1)
    panel = Panel(WIDTH, floor + 20, stretches=True)
    for mark in ticks(0, end, 8):
        x = (mark + 0.5) * scale
        panel.add(x, [top, floor], Paint(stroke=GRID))
        panel.labels.append(Label(x, floor + 17, language.percent(mark), "middle", 12, MUTED))
    for curve, lane in zip(curves, lines, strict=True):
        edges = (curve.first + np.arange(len(curve.heights) + 1)).repeat(2) * scale
        tops = floor - BARS / LEVELS * np.concatenate([[0], np.repeat(curve.heights, 2), [0]])
        ink, x, y = as_text(curve.colour), (curve.centre + 0.5) * scale, top - 8 - LANE * lane
        panel.add(edges, tops, Paint(curve.colour, ink, 1.25, opacity=0.35))
        panel.add(x, [y - 10, floor], Paint(stroke=ink, dashed=True))
        panel.labels.append(Label(x, y, curve.code, "start", 12, ink, bold=True, nudge=4))
    panel.add([0, WIDTH], floor, Paint(stroke=MUTED))
    return panel
