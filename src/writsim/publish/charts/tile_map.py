"""A hexagon for each riding. Its letter tells the party, and its fill and edge tell the call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints
from writsim.publish.charts.colours import PAPER, as_text, mix, text_on
from writsim.publish.charts.drawing import (
    Label,
    Paint,
    Panel,
    Stamp,
    key_entry,
    polygon,
    shortened,
    text_width,
)

SMALL, LARGE = 24, 56  # from one tile's centre to the next
TITLE = 22
_EVERY_PARTYS = ("THE", "PARTI", "PARTY")  # words that tell none apart


@dataclass(frozen=True)
class Tile:
    riding: int
    letter: str
    colour: str
    call: str
    caption: str = ""  # a large tile has room for one, above its letter
    seats: str = ""


def party_letters(names: Sequence[str]) -> list[str]:
    """A mark for each party that no other has: its initial, unless an earlier party took that."""
    letters: list[str] = []
    for place, name in enumerate(names):
        words = re.findall(r"[^\W_]+", name.upper()) or ["X"]
        plain = "".join(word for word in words if word not in _EVERY_PARTYS) or words[0]
        initials = "".join(word[0] for word in words[:2])
        choices = [plain[0], initials, *(plain[0] + letter.lower() for letter in plain[1:])]
        choices += map(str, range(place + 1))
        letters.append(next(choice for choice in choices if choice not in letters))
    return letters


def call_paint(colour: str, call: str) -> tuple[Paint, str]:
    """A tile's paint, and the colour of the text on it."""
    paint = {
        "Safe": Paint(as_text(colour)),
        "Likely": Paint(mix(colour, PAPER, 0.45)),
        "Lean": Paint(mix(colour, PAPER, 0.82), colour, 1.25),
        "Toss": Paint(PAPER, colour, 1.5, dashed=True),
    }[call]
    return paint, text_on(paint.fill or PAPER)


def block(count: int, size: float) -> Ints:
    """(tile, 2) columns and rows of a squarish block, which fits a phone unless it is huge."""
    columns = min(count, max(int(np.ceil((1.15 * count) ** 0.5)), 5))
    if size == LARGE and count > 12:
        columns = max(columns, 10)
    return np.column_stack(np.divmod(np.arange(count), columns)[::-1])


def tile_panel(tiles: Sequence[Tile], cells: Ints, size: float, title: str = "") -> Panel:
    """Tiles at their (tile, 2) columns and rows. Odd rows sit half a tile to the right."""
    radius = size / 3**0.5
    centres = np.column_stack(
        [(cells[:, 0] + cells[:, 1] % 2 / 2) * size, cells[:, 1] * 1.5 * radius]
    )
    centres += [size / 2, radius + (TITLE if title else 0)] - centres.min(axis=0)
    width, height = np.ceil(centres.max(axis=0) + np.array([size / 2, radius])).tolist()
    panel = Panel(max(width, min(text_width(title, 14), 200)), height)
    if title:
        panel.labels.append(Label(0, 14, shortened(title, panel.width, 14), size=14, bold=True))
    kinds: dict[tuple[str, str, str], list[int]] = {}
    for place, tile in enumerate(tiles):
        kinds.setdefault((tile.letter, tile.colour, tile.call), []).append(place)
    for (letter, colour, call), places in kinds.items():
        paint, ink = call_paint(colour, call)
        ridings = [tiles[place].riding for place in places]
        letter = letter if size == SMALL else ""
        panel.stamps.append(
            Stamp(_hexagon(radius, paint), paint, centres[places], letter, ink, ridings)
        )
        for place in places if size == LARGE else ():
            panel.labels += _large_labels(tiles[place], centres[place], ink)
    return panel


def tile_key(text: str, colour: str, call: str = "Safe", letter: str = "") -> Panel:
    paint, ink = call_paint(colour, call)
    return key_entry(text, _hexagon(12.5, paint), paint, letter, ink)


def _hexagon(radius: float, paint: Paint) -> Floats:
    return polygon(radius - 0.8 - (paint.width * 0.6 if paint.stroke else 0), 6)


def _large_labels(tile: Tile, centre: Floats, ink: str) -> list[Label]:
    x, y = centre.tolist()
    text = f"{tile.letter} {tile.seats}".strip()
    if not tile.caption:
        return [Label(x, y + 5, text, "middle", 15, ink, bold=True)]
    return [
        Label(x, y - 1, tile.caption, "middle", 15, ink, bold=True),
        Label(x, y + 14, text, "middle", 13, ink),
    ]
