"""The seats-votes curve, and under it the odds at each lead."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from writsim.election import NATIONAL, Floats
from writsim.names import name_key
from writsim.publish.charts.colours import GRID, INK, MUTED, PAPER, as_text
from writsim.publish.charts.drawing import Chart, Label, Paint, Panel, shortened, spread, ticks
from writsim.publish.voice import Voice

WIDTH, LEFT, RIGHT, TOP, FOOT = 1020, 44, 940, 44, 44


@dataclass(frozen=True)
class _Plot:
    """A panel whose axes run over `leads`, and from 0 to `highest`."""

    panel: Panel
    leads: tuple[float, float]
    highest: float

    def across(self, leads: Floats | float) -> Floats:
        low, high = self.leads
        return np.asarray(LEFT + (RIGHT - LEFT) * (leads - low) / max(high - low, 1e-9))

    def down(self, values: Floats | float) -> Floats:
        floor = self.panel.height - FOOT
        return np.asarray(floor - (floor - TOP) * values / self.highest)

    def line(self, rows: pd.DataFrame, values: Floats, paint: Paint) -> None:
        self.panel.add(self.across(rows["lead"].to_numpy()), self.down(values), paint)

    def name_lines(self, ends: dict[str, float], voice: Voice) -> None:
        places = [float(self.down(end)) + 4 for end in ends.values()]
        heights = spread(places, 14, float(self.down(0)) + 4)
        for code, y in zip(ends, heights, strict=True):
            name, colour = shortened(voice.code(code), 72), as_text(voice.colour(code))
            self.panel.labels.append(Label(RIGHT + 7, y, name, "start", 13, colour))


def sweep_chart(
    curve: pd.DataFrame, even: pd.DataFrame, voice: Voice, party: str, rival: str, region: str
) -> Chart:
    """Votes move from `rival` to `party` in `region`."""
    now = curve[curve["shift"] == 0]
    majority, lead = int(now["projection"].sum()) // 2 + 1, float(now["lead"].iloc[0])
    names = {"party": voice.code(party), "rival": voice.code(rival), "region": voice.region(region)}
    title, axis = voice.say("sweep.chart"), voice.say("sweep.axis", **names)
    note = voice.say(
        "sweep.note" if name_key(region) == NATIONAL else "sweep.regional_note", **names
    )
    parties = {str(code): rows for code, rows in curve.groupby("party", sort=False)}
    leads = curve["lead"].min(), curve["lead"].max()

    seats = _Plot(Panel(WIDTH, 380), leads, max(curve["high"].max(), majority) * 1.02)
    levels = {mark: voice.language.number(mark) for mark in ticks(0, seats.highest)}
    _frame(seats, voice.say("sweep.seats"), levels, axis, voice, lead)
    _draw_seats(seats, {c: rows for c, rows in parties.items() if rows["median"].any()}, voice)
    if even.empty:  # there is no house to win
        return Chart("sweep", title, note, [seats.panel])
    seats.panel.add([LEFT, RIGHT], seats.down(majority), Paint(stroke=INK, dashed=True))
    needed = voice.say("seats.line", n=voice.language.number(majority))
    seats.panel.labels.append(Label(LEFT + 4, float(seats.down(majority)) - 5, needed, size=12))

    odds = _Plot(Panel(WIDTH, 280), leads, 100)
    levels = {mark: voice.language.percent(mark) for mark in range(0, 101, 25)}
    _frame(odds, voice.say("sweep.odds"), levels, axis, voice, lead)
    _draw_odds(odds, {code: parties[code] for code in (party, rival)}, voice)
    _mark_even_odds(odds, even, party, voice)
    return Chart("sweep", title, f"{note} {voice.say('sweep.even')}", [seats.panel, odds.panel])


def _frame(
    plot: _Plot, title: str, levels: dict[int, str], axis: str, voice: Voice, now: float
) -> None:
    panel, floor, language = plot.panel, float(plot.down(0)), voice.language
    panel.labels.append(Label(0, 12, title, bold=True))
    for mark, text in levels.items():
        panel.add([LEFT, RIGHT], plot.down(mark), Paint(stroke=GRID if mark else MUTED))
        panel.labels.append(Label(LEFT - 6, float(plot.down(mark)) + 4, text, "end", 12, MUTED))
    for mark in ticks(*plot.leads, most=10):
        x = float(plot.across(mark))
        panel.add(x, [floor, floor + 5], Paint(stroke=MUTED))
        panel.labels.append(Label(x, floor + 19, language.change(mark), "middle", 12, MUTED))
    panel.labels.append(Label((LEFT + RIGHT) / 2, floor + 38, axis, "middle", 12, MUTED))
    panel.add(plot.across(now), [TOP - 6, floor], Paint(stroke=MUTED))
    forecast = voice.say("sweep.now", lead=language.change(now, 1))
    panel.labels.append(Label(float(plot.across(now)), TOP - 11, forecast, "middle", 12))


def _draw_seats(plot: _Plot, parties: dict[str, pd.DataFrame], voice: Voice) -> None:
    for code, rows in parties.items():
        around, edges = pd.concat([rows, rows[::-1]]), np.append(rows["low"], rows["high"][::-1])
        plot.line(around, edges, Paint(voice.colour(code), opacity=0.14))
    for code, rows in parties.items():
        plot.line(rows, rows["median"].to_numpy(), Paint(None, voice.colour(code), 2.25))
    plot.name_lines({code: rows["median"].iloc[-1] for code, rows in parties.items()}, voice)


def _draw_odds(plot: _Plot, parties: dict[str, pd.DataFrame], voice: Voice) -> None:
    for code, rows in parties.items():
        for goal in ("most_seats", "majority"):
            paint = Paint(None, voice.colour(code), 2.25, dashed=goal == "majority")
            plot.line(rows, 100 * rows[goal].to_numpy(), paint)
    plot.name_lines({c: 100 * rows["most_seats"].iloc[-1] for c, rows in parties.items()}, voice)


def _mark_even_odds(plot: _Plot, even: pd.DataFrame, party: str, voice: Voice) -> None:
    for code, own_lead in zip(even["party"], even["lead"], strict=True):
        lead = own_lead if code == party else -own_lead
        if plot.leads[0] <= lead <= plot.leads[1]:
            paint = Paint(voice.colour(code), PAPER)
            plot.panel.dot(float(plot.across(lead)), float(plot.down(50)), paint, 5)
