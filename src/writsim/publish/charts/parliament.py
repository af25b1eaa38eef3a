"""The house as a half circle, with a dot for each seat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import Floats
from writsim.publish.charts.colours import INK, MUTED, as_text
from writsim.publish.charts.drawing import (
    Align,
    Label,
    Paint,
    Panel,
    Stamp,
    polygon,
    shortened,
    spread,
    text_width,
)

RADIUS, HOLE = 190, 0.42
WIDTH = 2 * RADIUS
TOP = 30
LABEL_SIZE = 18


@dataclass(frozen=True)
class Bench:
    code: str
    colour: str
    seats: int


def seat_places(house: int) -> tuple[Floats, Floats, float]:
    """Each seat's angle from the left and distance from the centre, and the room between seats."""
    rings = max(1, round((house * 2 * (1 - HOLE) / (np.pi * (1 + HOLE))) ** 0.5 + 0.2))
    radii = HOLE + (1 - HOLE) * (np.arange(rings) + 0.5) / rings
    counts = np.diff(np.round(np.append(0, radii.cumsum()) / radii.sum() * house)).astype(int)
    angles = np.concatenate([(np.arange(count) + 0.5) * np.pi / max(count, 1) for count in counts])
    order = np.argsort(angles, kind="stable")
    room = min((1 - HOLE) / rings, (np.pi * radii / counts.clip(1)).min(), 0.3)
    return angles[order], np.repeat(radii, counts)[order], float(room)


def parliament(benches: Sequence[Bench], total: str, caption: str) -> Panel:
    """Benches fill from the left. `total` and `caption` go in the middle."""
    middle, floor = WIDTH / 2, TOP + RADIUS
    panel = Panel(WIDTH, floor + 26)
    angles, radii, room = seat_places(sum(bench.seats for bench in benches))
    centres = [middle, floor] - RADIUS * (radii * [np.cos(angles), np.sin(angles)]).T
    parts = np.split(np.arange(len(angles)), np.cumsum([bench.seats for bench in benches])[:-1])
    for bench, seats in zip(benches, parts, strict=True):
        dot = polygon(0.43 * room * RADIUS)
        panel.stamps.append(Stamp(dot, Paint(bench.colour), centres[seats]))
    panel.add(middle, [TOP - 8, floor - RADIUS * HOLE + 8], Paint(stroke=INK))
    panel.labels += _bench_labels(benches, [float(angles[seats].mean()) for seats in parts], floor)
    panel.margins = _overhang(panel.labels, "end"), _overhang(panel.labels, "start")
    panel.labels += [
        Label(middle, floor - 24, total, "middle", 36, bold=True),
        Label(middle, floor - 2, caption, "middle", 17, MUTED),
    ]
    return panel


def _overhang(labels: Sequence[Label], align: Align) -> float:
    """How far the labels on one side reach past the half circle."""
    reaches = (
        abs(label.x - RADIUS) + text_width(label.text, LABEL_SIZE) * 1.05
        for label in labels
        if label.align == align
    )
    return round(max([RADIUS, *reaches]) - RADIUS)


def _bench_labels(benches: Sequence[Bench], angles: Sequence[float], floor: float) -> list[Label]:
    """Each bench's code and seats, outside the arc, so that colour is not needed to tell them."""
    labels, reach = [], RADIUS + 8
    for side in (-1, 1):
        here = [
            (b, a) for b, a in zip(benches, angles, strict=True) if (a > np.pi / 2) == (side > 0)
        ]
        wanted = [floor - reach * np.sin(angle) for _, angle in here]
        heights = spread(wanted, LABEL_SIZE + 1, floor + 20)
        for (bench, _), y in zip(here, heights, strict=True):
            x = side * (2 + max(reach**2 - (floor - y) ** 2, 0) ** 0.5)
            text = f"{shortened(bench.code, 100, LABEL_SIZE)} {bench.seats}"
            colour = as_text(bench.colour)
            align: Align = "start" if side > 0 else "end"
            labels.append(Label(WIDTH / 2 + x, y, text, align, LABEL_SIZE, colour, bold=True))
    return labels
