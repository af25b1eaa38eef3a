"""Figures over time: a line for each party, with its range where it has one."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import Days, Floats
from writsim.publish.charts.colours import GRID, INK, MUTED, PAPER, as_text
from writsim.publish.charts.drawing import (
    Label,
    Paint,
    Panel,
    Stamp,
    polygon,
    shortened,
    spread,
    text_width,
    ticks,
)
from writsim.publish.charts.language import Language

WIDTH, HEIGHT, TOP = 620, 300, 18
LONGEST_CODE = 66
FLOOR = HEIGHT - 24


@dataclass(frozen=True)
class Series:
    code: str
    colour: str
    days: Days
    values: Floats
    last: str  # the latest value, in print
    band: tuple[Floats, Floats] | None = None
    dots: tuple[Days, Floats] | None = None  # measurements, such as polls

    @property
    def peak(self) -> float:
        extras = [pair[1] for pair in (self.band, self.dots) if pair]
        return float(np.concatenate([self.values, *extras]).max())


def timeline(
    series: Sequence[Series],
    language: Language,
    figure: Callable[[float], str],
    *,
    lowest: float = 0,
    highest: float = 1,
    line: tuple[float, str] | None = None,
    today: tuple[np.datetime64, str] | None = None,
) -> Panel:
    """The axis reaches `highest` or more. `line` marks a level and `today` a day, with a label."""
    days = np.concatenate([s.days for s in series] + [s.dots[0] for s in series if s.dots])
    last = days.max()
    first = min(days.min(), last - np.timedelta64(1, "D"))
    highest = max(highest, *(one.peak for one in series), line[0] if line else 0)
    names = [f"{shortened(one.code, LONGEST_CODE, 12)} {one.last}" for one in series]
    margins = text_width(figure(highest), 12) + 8, max(text_width(name, 12) for name in names) + 6
    panel = Panel(WIDTH, HEIGHT, stretches=True, margins=margins)

    def across(days: Days) -> Floats:
        return np.asarray(WIDTH * ((days - first) / (last - first)))

    def down(values: Floats | float) -> Floats:
        return np.asarray(FLOOR - (FLOOR - TOP) * (values - lowest) / (highest - lowest))

    for mark in ticks(lowest, highest):
        panel.add([0, WIDTH], down(mark), Paint(stroke=GRID))
        panel.labels.append(
            Label(0, float(down(mark)) + 4, figure(mark), "end", 12, MUTED, nudge=-6)
        )
    panel.add([0, WIDTH], FLOOR, Paint(stroke=MUTED))
    for day, text in date_ticks(first.item(), last.item(), language):
        x = float(across(np.array(day, "datetime64[D]")))
        panel.add(x, [FLOOR, FLOOR + 5], Paint(stroke=MUTED))
        panel.labels.append(Label(x, HEIGHT - 4, text, "middle", 12, MUTED))
    for one in series:
        if one.band:
            xs, edges = across(one.days), np.append(one.band[0], one.band[1][::-1])
            panel.add(np.append(xs, xs[::-1]), down(edges), Paint(one.colour, opacity=0.16))
        if one.dots:
            centres = np.column_stack([across(one.dots[0]), down(one.dots[1])])
            panel.stamps.append(Stamp(polygon(1.8, 8), Paint(one.colour, opacity=0.4), centres))
    if today:
        x = float(across(np.array(today[0], "datetime64[D]")))
        panel.add(x, [2, FLOOR], Paint(stroke=INK, dashed=True))
        panel.flag(x, today[1])
    if line:
        panel.add([0, WIDTH], down(line[0]), Paint(stroke=INK, dashed=True))
        panel.labels.append(Label(0, float(down(line[0])) - 5, line[1], size=12, nudge=4))
    heights = spread([float(down(one.values[-1])) + 4 for one in series], 14, FLOOR + 4)
    for one, text, y in zip(series, names, heights, strict=True):
        xs, ys = across(one.days), down(one.values)
        panel.add(xs, ys, Paint(stroke=one.colour, width=2.25))
        panel.dot(xs[-1], ys[-1], Paint(one.colour, PAPER))
        panel.labels.append(Label(WIDTH, y, text, "start", 12, as_text(one.colour), True, nudge=7))
    return panel


def date_ticks(
    first: datetime.date, last: datetime.date, language: Language
) -> list[tuple[datetime.date, str]]:
    """At most four dates: days counted back from the last, or else the first days of months."""
    length = (last - first).days
    if step := next((step for step in (1, 2, 7, 14, 28) if length < 4 * step), None):
        days = [last - datetime.timedelta(back) for back in range(0, length + 1, step)]
        return [(day, language.day(day)) for day in reversed(days)]
    start, end = first.year * 12 + first.month - (first.day == 1), last.year * 12 + last.month
    step = next((n for n in (1, 2, 3, 6) if end - start <= 4 * n), 12 * -((start - end) // 48))
    days = [datetime.date(n // 12, n % 12 + 1, 1) for n in range(start, end) if n % step == 0]
    return [(day, language.month(day) if step < 12 else str(day.year)) for day in days]
