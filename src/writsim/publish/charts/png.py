"""A panel as PNG. It has no axes, whose ticks are most of what a matplotlib chart costs."""

from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from writsim.election import Floats
from writsim.publish.charts.drawing import Paint, Panel, Stamp
from writsim.publish.charts.style import DOTS_PER_INCH, house_style, render
from writsim.publish.charts.svg import DASH

SHARPNESS = 2  # dots to a CSS pixel
MOST_DOTS = 4000  # along the longer side
_ALIGN = {"start": "left", "middle": "center", "end": "right"}


@house_style()
def png_file(panel: Panel) -> bytes:
    dots = min(SHARPNESS, MOST_DOTS / max(panel.width, panel.height))
    inches, points = dots / DOTS_PER_INCH, 72 * dots / DOTS_PER_INCH
    figure = Figure(figsize=(panel.width * inches, panel.height * inches), dpi=DOTS_PER_INCH)
    sized = Affine2D().scale(inches, -inches) + figure.dpi_scale_trans
    placed = Affine2D().translate(0, -panel.height) + sized

    def add(paths: list[Path], paints: list[Paint], centres: Floats | None = None) -> None:
        where: dict[str, Any] = {"transform": placed}
        if centres is not None:
            where = {"transform": sized, "offsets": centres, "offset_transform": placed}
        marks = PathCollection(paths, **_painted(paints, points), **where)
        figure.add_artist(marks)

    if panel.shapes:
        add([Path(shape.points) for shape in panel.shapes], [s.paint for s in panel.shapes])
    for stamp in panel.stamps:
        add([Path(stamp.outline, closed=True)], [stamp.paint], stamp.centres)
        if stamp.letter:
            add([_letter(stamp)], [Paint(stamp.letter_colour)], stamp.centres)
    for label in panel.labels:
        figure.text(
            label.x + label.nudge,
            label.y,
            label.text,
            transform=placed,
            ha=_ALIGN[label.align],
            size=label.size * points * 0.92,  # DejaVu Sans runs wider than the page's fonts
            color=label.colour,
            weight="bold" if label.bold else "normal",
        )
    return render(figure, "png")


def _painted(paints: list[Paint], points: float) -> dict[str, Any]:
    return {
        "facecolors": [to_rgba(paint.fill or "none", paint.opacity) for paint in paints],
        "edgecolors": [paint.stroke or "none" for paint in paints],
        "linewidths": [paint.width * points for paint in paints],
        # matplotlib counts dashes in line widths.
        "linestyles": [
            (0, [length / paint.width for length in DASH]) if paint.dashed else "solid"
            for paint in paints
        ],
        "joinstyle": "round",
        "snap": False,
    }


def _letter(stamp: Stamp) -> Path:
    """A stamp's letter as one outline: far quicker to repeat than text."""
    points, codes = text_to_path.get_text_path(FontProperties(weight="bold"), stamp.letter)
    outline, across = Path(points, codes), np.array(points)[np.array(codes) != Path.CLOSEPOLY, 0]
    scale = 0.92 * stamp.letter_size / text_to_path.FONT_SCALE
    centred = Affine2D().translate(-(across.min() + across.max()) / 2, 0).scale(scale, -scale)
    return outline.transformed(centred.translate(0, 0.34 * stamp.letter_size))
