"""Charts of how forecasts did: reliability, forecast against actual, and a map of the errors."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from writsim.config.parties import PALETTE
from writsim.election import Flags, Floats, Ints
from writsim.publish.charts.colours import INK, MUTED, as_text
from writsim.publish.charts.drawing import Chart, Panel, shortened
from writsim.publish.charts.style import house_style, new_figure
from writsim.publish.charts.tile_map import LARGE, SMALL, Tile, block, tile_key, tile_panel
from writsim.summary.reliability import reliability

EDGES = np.array([0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1])
MARKERS = "osD^vP"
MOST_PANELS = 6
MOST_CAPTIONS, LONGEST_CAPTION = 60, 4
MISSED = "●"
ABOVE, BELOW = "#c25e00", "#1f6fb4"
# The least error of each shade. A call's paint is borrowed for its strength.
SHADES = ((6, "Safe"), (3, "Likely"), (1, "Lean"))


@house_style()
def reliability_chart(
    forecasts: Mapping[str, tuple[Floats, Flags]], edges: Floats = EDGES
) -> Figure:
    """By name: the probability that each candidate was given, and whether that candidate won."""
    figure = new_figure("Did the odds come true?", width=6.4, height=6.2)
    axes = figure.subplots()
    _diagonal(axes, 0, 1)
    lines = []
    for place, (probabilities, outcomes) in enumerate(forecasts.values()):
        bands = reliability(probabilities, outcomes, edges).dropna()
        said, won, counts = bands["probability"], bands["won"], bands["runners"]
        colour, marker = PALETTE[place % len(PALETTE)], MARKERS[place % len(MARKERS)]
        lines += axes.plot(said, won, color=colour, marker=marker, linewidth=1.5)
        for x, y, count in zip(said, won, counts, strict=True) if len(forecasts) == 1 else ():
            text = f"{count:,.0f}"
            axes.annotate(text, (x, y), (7, -11), textcoords="offset points", size=8, color=MUTED)
    axes.legend(lines, [f" {shortened(name, 300)}" for name in forecasts], loc="lower right")
    counted = ", with the number of candidates" if len(forecasts) == 1 else ""
    axes.set_title(f"Candidates grouped by their odds{counted}.\nTrue odds lie on the dashed line.")
    axes.set(xlabel="Forecast chance of winning", ylabel="Share that won")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return figure


@house_style()
def share_chart(
    title: str, parties: Sequence[tuple[str, str]], forecast: Floats, actual: Floats, missed: Flags
) -> Figure:
    """A panel for each (name, colour), from (riding, party) shares that are NaN where unscored."""
    count = min(len(parties), MOST_PANELS)
    columns = min(count, 2 if count == 4 else 3)
    rows = -(-count // columns)
    figure = new_figure(title, height=rows * min(6.6 / columns, 4) + 1.1)
    for party, (name, colour) in enumerate(parties[:count]):
        axes = figure.add_subplot(rows, columns, party + 1)
        said, was = forecast[:, party], actual[:, party]
        _diagonal(axes, 0, float(np.nanmax([*said, *was, 1])))
        axes.scatter(said[~missed], was[~missed], 12, colour, alpha=0.55, linewidths=0)
        axes.scatter(said[missed], was[missed], 16, INK, marker="x", linewidths=0.8)
        axes.set_title(shortened(name, 180), color=as_text(colour), weight="bold")
    figure.supxlabel("Forecast share (%). × marks a missed winner.", size=10)
    figure.supylabel("Actual share (%)", size=10)
    return figure


def error_map(
    name: str, title: str, ridings: pd.DataFrame, cells: Ints | None, errors: Floats, word: str
) -> Chart:
    """A tile for each row of `riding, region, correct`, shaded by its error, which may be NaN.

    Tiles go at their (riding, 2) `cells`, or else in a block for each region.
    """
    names, correct = ridings["riding"].tolist(), ridings["correct"].tolist()
    named = len(names) <= MOST_CAPTIONS and max(map(len, names)) <= LONGEST_CAPTION
    size = LARGE if named else SMALL
    tiles = [_tile(row, names[row], errors[row], not correct[row]) for row in range(len(names))]
    if cells is None:
        panels = _blocks(tiles, ridings["region"].tolist(), errors, size)
    else:
        panels = [tile_panel(tiles, cells, size)]
    key, note = [[tile_key("Winner missed", MUTED, "Toss", MISSED)]], f"One tile is one {word}."
    if not np.isnan(errors).all():
        key[0] += [tile_key(f"{least}+ higher", ABOVE, call, "+") for least, call in SHADES]
        key[0] += [tile_key(f"{least}+ lower", BELOW, call, "−") for least, call in SHADES[::-1]]
        note += (
            " Its shade is how many points higher or lower the share was than forecast. A blank "
            "tile was within a point, or had no such candidate."
        )
    return Chart(name, title, note, panels, key)


def _blocks(
    tiles: Sequence[Tile], regions: Sequence[str], errors: Floats, size: int
) -> list[Panel]:
    grouped = 1 < len(set(regions)) <= len(regions) / 2  # each state may be a region of its own
    members: dict[str, list[Tile]] = {}
    for row in np.argsort(-errors, kind="stable").tolist():
        members.setdefault(regions[row] if grouped else "", []).append(tiles[row])
    return [
        tile_panel(own, block(len(own), size), size, region)
        for region, own in sorted(members.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _tile(row: int, name: str, error: float, missed: bool) -> Tile:
    call = next((call for least, call in SHADES if abs(error) >= least), None)
    if call is None:
        return Tile(row, MISSED if missed else "", MUTED, "Toss", name)
    colour, sign = (ABOVE, "+") if error > 0 else (BELOW, "−")
    return Tile(row, MISSED if missed else sign, colour, call, name)


def _diagonal(axes: Axes, low: float, high: float) -> None:
    axes.plot([low, high], [low, high], color=MUTED, linewidth=1, linestyle="--", zorder=1)
    axes.set_aspect("equal")
