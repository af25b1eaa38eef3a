"""The seats-votes curve, and under it the odds at each lead."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from writsim.config.schema import Config
from writsim.election import Floats
from writsim.publish.charts.colours import GRID, INK, MUTED, PAPER, as_text
from writsim.publish.charts.drawing import Chart, Label, Paint, Panel, shortened, spread, ticks
from writsim.publish.charts.language import Language

WIDTH, LEFT, RIGHT, TOP, FOOT = 1020, 44, 940, 44, 44
WORDS = {
    "en": {
        "title": "What each lead in the vote would bring",
        "seats": "Median {seats}, with the 95% range",
        "odds": "Chance of most {seats} (solid) and of a majority (dashed)",
        "axis": "{party} lead over {rival} in the vote, in points",
        "majority": "Majority: {count}",
        "now": "Forecast: {lead}",
        "note": "Votes move between {party} and {rival} ({region}), on the same random draws.",
        "even": " Dots mark even odds.",
    },
    "fr": {
        "title": "Ce que rapporterait chaque avance dans le vote",
        "seats": "Nombre médian de sièges, avec l'intervalle à 95\u00a0%",
        "odds": "Chances d'être en tête (trait plein) et majoritaire (pointillé)",
        "axis": "Avance dans le vote, en points\u00a0: {party} moins {rival}",
        "majority": "Majorité\u00a0: {count}",
        "now": "Prévision\u00a0: {lead}",
        "note": "Les voix passent entre {party} et {rival} ({region}), sur les mêmes tirages.",
        "even": " Les points marquent une chance sur deux.",
    },
}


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

    def name_lines(self, ends: dict[str, float], config: Config) -> None:
        places = [float(self.down(end)) + 4 for end in ends.values()]
        heights = spread(places, 14, float(self.down(0)) + 4)
        for code, y in zip(ends, heights, strict=True):
            colour = as_text(config.parties[code].colour)
            self.panel.labels.append(Label(RIGHT + 7, y, shortened(code, 72), "start", 13, colour))


def sweep_chart(
    curve: pd.DataFrame, even: pd.DataFrame, config: Config, contest: dict[str, str]
) -> Chart:
    """`contest` names the `party`, its `rival` and the `region`."""
    language = Language(config.report.language)
    now = curve[curve["shift"] == 0]
    majority = int(now["projection"].sum()) // 2 + 1
    lead = float(now["lead"].iloc[0])
    values = {"seats": config.words.seats, "count": majority, "lead": language.change(lead, 1)}
    words = {key: text.format(**contest, **values) for key, text in WORDS[language.code].items()}
    parties = {str(code): rows for code, rows in curve.groupby("party", sort=False)}
    leads = curve["lead"].min(), curve["lead"].max()

    seats = _Plot(Panel(WIDTH, 380), leads, max(curve["high"].max(), majority) * 1.02)
    _frame(seats, words["seats"], words, language, lead)
    _draw_seats(seats, {c: rows for c, rows in parties.items() if rows["median"].any()}, config)
    if even.empty:  # there is no house to win
        return Chart("sweep", words["title"], words["note"], [seats.panel])
    seats.panel.add([LEFT, RIGHT], seats.down(majority), Paint(stroke=INK, dashed=True))
    height = float(seats.down(majority)) - 5
    seats.panel.labels.append(Label(LEFT + 4, height, words["majority"], size=12))

    odds = _Plot(Panel(WIDTH, 280), leads, 100)
    _frame(odds, words["odds"], words, language, lead)
    _draw_odds(odds, {c: parties[c] for c in (contest["party"], contest["rival"])}, config)
    _mark_even_odds(odds, even, contest["party"], config)
    return Chart("sweep", words["title"], words["note"] + words["even"], [seats.panel, odds.panel])


def _frame(plot: _Plot, title: str, words: dict[str, str], language: Language, now: float) -> None:
    panel, floor = plot.panel, float(plot.down(0))
    panel.labels.append(Label(0, 12, title, bold=True))
    for mark in [0, 25, 50, 75, 100] if title == words["odds"] else ticks(0, plot.highest):
        text = language.percent(mark) if title == words["odds"] else language.number(mark)
        panel.add([LEFT, RIGHT], plot.down(mark), Paint(stroke=GRID if mark else MUTED))
        panel.labels.append(Label(LEFT - 6, float(plot.down(mark)) + 4, text, "end", 12, MUTED))
    for mark in ticks(*plot.leads, most=10):
        x = float(plot.across(mark))
        panel.add(x, [floor, floor + 5], Paint(stroke=MUTED))
        panel.labels.append(Label(x, floor + 19, language.change(mark), "middle", 12, MUTED))
    panel.labels.append(Label((LEFT + RIGHT) / 2, floor + 38, words["axis"], "middle", 12, MUTED))
    panel.add(plot.across(now), [TOP - 6, floor], Paint(stroke=MUTED))
    panel.labels.append(Label(float(plot.across(now)), TOP - 11, words["now"], "middle", 12))


def _draw_seats(plot: _Plot, parties: dict[str, pd.DataFrame], config: Config) -> None:
    for code, rows in parties.items():
        around, edges = pd.concat([rows, rows[::-1]]), np.append(rows["low"], rows["high"][::-1])
        plot.line(around, edges, Paint(config.parties[code].colour, opacity=0.14))
    for code, rows in parties.items():
        plot.line(rows, rows["median"].to_numpy(), Paint(None, config.parties[code].colour, 2.25))
    plot.name_lines({code: rows["median"].iloc[-1] for code, rows in parties.items()}, config)


def _draw_odds(plot: _Plot, parties: dict[str, pd.DataFrame], config: Config) -> None:
    for code, rows in parties.items():
        for goal in ("most_seats", "majority"):
            paint = Paint(None, config.parties[code].colour, 2.25, dashed=goal == "majority")
            plot.line(rows, 100 * rows[goal].to_numpy(), paint)
    plot.name_lines({c: 100 * rows["most_seats"].iloc[-1] for c, rows in parties.items()}, config)


def _mark_even_odds(plot: _Plot, even: pd.DataFrame, party: str, config: Config) -> None:
    for code, own_lead in zip(even["party"], even["lead"], strict=True):
        lead = own_lead if code == party else -own_lead
        if plot.leads[0] <= lead <= plot.leads[1]:
            paint = Paint(config.parties[code].colour, PAPER)
            plot.panel.dot(float(plot.across(lead)), float(plot.down(50)), paint, 5)
