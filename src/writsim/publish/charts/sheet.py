"""A chart laid out to stand alone, with its title, key, note and source, and saved."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from writsim.publish.charts.colours import INK, MUTED
from writsim.publish.charts.drawing import LETTER_WIDTH, Chart, Label, Panel
from writsim.publish.charts.png import png_file
from writsim.publish.charts.svg import svg_file
from writsim.publish.safe_write import Writer

MARGIN, GAP = 24, 20
NARROWEST, SEVERAL_PANELS = 480, 820


def sheet_files(chart: Chart, source: str) -> dict[str, Writer]:
    """charts/NAME.svg and charts/NAME.png, for `write_files`."""
    page = sheet(chart, source)
    return {
        f"charts/{chart.name}.svg": lambda to: to.write_bytes(svg_file(page, chart.title).encode()),
        f"charts/{chart.name}.png": lambda to: to.write_bytes(png_file(page)),
    }


def sheet(chart: Chart, source: str) -> Panel:
    width = max(NARROWEST, *(panel.full_width for panel in chart.panels))
    if len(chart.panels) > 1:
        area = sum((panel.full_width + GAP) * (panel.height + GAP) for panel in chart.panels)
        width = max(width, SEVERAL_PANELS, round(1.2 * area**0.5))
    page = Panel(width + 2 * MARGIN, MARGIN - 6)
    _write(page, chart.title, 19, INK, bold=True)
    for entries in chart.key:
        _flow(page, entries, 6)
    _flow(page, chart.panels, GAP)
    page.height += 8
    _write(page, chart.note, 12, MUTED)
    _write(page, source, 12, MUTED)
    page.height = round(page.height + MARGIN)
    return page


def _write(page: Panel, text: str, size: float, colour: str, *, bold: bool = False) -> None:
    letters = (page.width - 2 * MARGIN) / (size * LETTER_WIDTH * (1 if bold else 0.85))
    for line in textwrap.wrap(text, int(letters)):
        page.height += size * 1.35
        page.labels.append(Label(MARGIN, page.height, line, "start", size, colour, bold))


def _flow(page: Panel, panels: Sequence[Panel], gap: float) -> None:
    """Add panels left to right, and wrap as words do."""
    x, top = page.width, 0.0
    for panel in panels:
        if x + panel.full_width > page.width - MARGIN:
            x, top = MARGIN, page.height + gap
        left = x + panel.margins[0]
        move = np.array([left, top])
        page.shapes += [replace(shape, points=shape.points + move) for shape in panel.shapes]
        page.stamps += [replace(s, centres=s.centres + move, ridings=()) for s in panel.stamps]
        page.labels += [replace(label, x=label.x + left, y=label.y + top) for label in panel.labels]
        page.height = max(page.height, top + panel.height)
        x += panel.full_width + gap
