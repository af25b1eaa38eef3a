"""The house style of every chart, and saving one. The same figure always gives the same bytes."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from writsim.publish.charts.colours import GRID, INK, MUTED
from writsim.publish.safe_write import Writer

WIDTH = 7.2  # inches
DOTS_PER_INCH = 150
TITLE_LETTERS = 8.5  # to the inch

_STYLE: dict[Any, Any] = {
    # The defaults come first, so that nobody's matplotlibrc changes a published chart.
    **{key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"},
    "text.parse_math": False,  # a party named "$1 $2" is not a formula
    "svg.fonttype": "none",
    "svg.hashsalt": "writsim",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],  # the first ships with matplotlib
    "font.size": 10,
    "text.color": INK,
    "figure.titlesize": 13,
    "figure.titleweight": "bold",
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # stated, as finding a place for it measures every tick
    "axes.titlecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.left": False,
    "lines.linewidth": 2,
    "legend.frameon": False,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Draw inside this, as `with house_style():` or as the decorator `@house_style()`."""
    with matplotlib.rc_context(_STYLE):
        yield


def new_figure(title: str = "", *, width: float = WIDTH, height: float = 4.2) -> Figure:
    """An empty figure that lays itself out, with its title at the top left."""
    figure = Figure(figsize=(width, height), layout="constrained")
    if title:
        # matplotlib's own wrap=True reads the text as a formula, whatever the style says.
        figure.suptitle(textwrap.fill(title, int(width * TITLE_LETTERS)), x=0.01, ha="left")
    return figure


def chart_files(name: str, figure: Figure) -> dict[str, Writer]:
    """NAME.svg and NAME.png, for `write_files`."""
    return {f"{name}.{kind}": partial(_save, figure, kind) for kind in ("svg", "png")}


@house_style()
def render(figure: Figure, kind: str) -> bytes:
    """A figure as "svg" or "png"."""
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        if kind == "svg":  # the viewer's fonts draw its text, so a glyph that ours lacks is no loss
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
        else:
            quick = {"compress_level": 3}
            figure.savefig(
                buffer,
                format="png",
                dpi=DOTS_PER_INCH,
                metadata={"Software": None},
                pil_kwargs=quick,
            )
    return buffer.getvalue()


def _save(figure: Figure, kind: str, path: Path) -> None:
    path.write_bytes(render(figure, kind))
