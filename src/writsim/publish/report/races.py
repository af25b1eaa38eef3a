"""Every riding: its row in the table, and what opening it shows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from writsim.names import name_key
from writsim.publish.charts.colours import as_text
from writsim.publish.charts.drawing import Chart, Paint, key_entry, polygon, ticks
from writsim.publish.charts.riding import LEVELS, Curve, axis_end, lanes, riding_panel
from writsim.publish.records import Row
from writsim.publish.report.parts import Part
from writsim.publish.report.share_curves import MOST_SIMULATIONS, bar_heights, share_histograms
from writsim.publish.report.story import Story
from writsim.summary.calls import CALLS
from writsim.summary.ranges import central_range

LOWEST_CHARACTER = 35  # a bar of no height is "#"
MOST_CURVES = 10  # more cannot be told apart, and the table under the chart has the rest
MOST_OPEN = 8
LONGEST_FILE_NAME = 40


@dataclass(frozen=True)
class Runner:
    party: str
    chance: str  # blank for a pooled party, which cannot win
    share: str = ""
    span: str = ""
    curve: Curve | None = None


@dataclass(frozen=True)
class Race:
    row: Row  # of the ridings table
    runners: list[Runner]  # likeliest first
    tipping: float

    @property
    def curves(self) -> list[Curve]:
        return [runner.curve for runner in self.runners if runner.curve]


def races(story: Story) -> list[Race]:
    """In the map's order."""
    if not story.has_ridings:
        return []
    rows, model = story.rows("ridings"), story.forecast.model
    fields: dict[str, list[Row]] = {row["riding_id"]: [] for row in rows}
    for runner in story.rows("riding_parties"):
        fields[runner["riding_id"]].append(runner)
    tipping = {row["riding_id"]: row["probability"] for row in story.rows("tipping_points")}
    if has_shares := model.shares is not None:
        counts = share_histograms(model, story.config.simulations)
        heights, ranges = bar_heights(counts, model), central_range(counts)

    def describe(riding: int, row: Row, drawn: bool) -> Runner:
        code, language = row["party"], story.language
        pooled = story.config.parties[code].pooled
        chance = "" if pooled else language.label(row["label"])
        if not has_shares:
            return Runner(code, chance)
        cell = riding, model.parties.codes.index(code)
        bars = heights[cell].tobytes().rstrip(b"\0")
        first = len(bars) - len(bars := bars.lstrip(b"\0"))
        curve = Curve(story.code(code), story.colour(code), first, list(bars), row["share"])
        span = language.span(ranges["low"][cell], ranges["high"][cell]) + language.label("%")
        return Runner(
            code,
            chance,
            language.percent(row["share"], 1),
            span,
            curve if drawn and not pooled else None,
        )

    def rank(row: Row, favourite: str) -> tuple[bool, bool, int, float]:
        pooled = story.config.parties[row["party"]].pooled
        return row["party"] != favourite, pooled, -row["wins"], -row["share"] if has_shares else 0

    found = []
    for riding, row in enumerate(rows):
        field = sorted(fields[row["riding_id"]], key=lambda runner: rank(runner, row["favourite"]))
        runners = [describe(riding, runner, n < MOST_CURVES) for n, runner in enumerate(field)]
        found.append(Race(row, runners, tipping.get(row["riding_id"], 0)))
    return found


def introduction(story: Story, found: list[Race]) -> list[Part]:
    """What goes above the table. In a preview of a few races, that is each one's chart."""
    shown = found if story.is_preview and len(found) <= MOST_OPEN else []
    charts: list[Part] = [riding_chart(story, race) for race in shown if race.curves]
    return charts or ([story.say("ridings.intro")] if found else [])


def curves_note(story: Story) -> str:
    simulations = min(story.config.simulations, MOST_SIMULATIONS)
    return story.say("ridings.curves", n=story.language.number(simulations))


def riding_chart(story: Story, race: Race) -> Chart:
    riding_id = race.row["riding_id"]
    plain = "".join(c if c.isascii() and c.isalnum() else "-" for c in name_key(riding_id))
    if plain != riding_id.lower() or len(plain) > LONGEST_FILE_NAME:  # others may reduce to it too
        place = int(np.flatnonzero(story.forecast.model.ridings.ids == riding_id)[0])
        plain = f"{plain[:LONGEST_FILE_NAME]}_{place + 1}"
    key = [
        key_entry(
            story.say("ridings.key", party=story.party(r.party), share=r.share, chance=r.chance),
            polygon(5),
            Paint(story.colour(r.party)),
        )
        for r in race.runners
        if r.curve
    ]
    title = story.say("ridings.chart", name=race.row["riding"])
    panel = riding_panel(race.curves, story.language)
    return Chart(f"riding-{plain}", title, curves_note(story), [panel], [key])


def script_data(story: Story, found: list[Race]) -> dict[str, Any]:
    """All that report.js needs. Figures are already in print, so that it formats none."""
    codes = list(story.config.parties)
    return {
        "parties": [
            {
                "name": story.party(c),
                "code": story.code(c),
                "colour": story.colour(c),
                "ink": as_text(story.colour(c)),
            }
            for c in codes
        ],
        "levels": LEVELS,
        "lowest": LOWEST_CHARACTER,
        "ticks": {
            end: [[mark, story.language.percent(mark)] for mark in ticks(0, end, 8)]
            for end in range(10, 101, 10)
        },
        "ridings": [_riding_data(story, race, codes) for race in found],
    }


def _riding_data(story: Story, race: Race, codes: list[str]) -> dict[str, Any]:
    row, curves = race.row, race.curves
    facts = [story.region(row["region"])] if story.has_regions or story.is_preview else []
    facts += [story.count(row["seats"])] if story.has_weighted_ridings else []
    if 0.0005 <= race.tipping < 0.9995 and not story.is_preview:
        facts.append(
            story.say("ridings.tipping", chance=story.language.percent(100 * race.tipping, 1))
        )
    names = {"party": story.party(row["favourite"]), "call": story.say(f"call.{row['call']}")}
    drawn = [runner.party for runner in race.runners if runner.curve]
    return {
        "id": row["riding_id"],
        "name": row["riding"],
        "facts": " · ".join(facts),
        "call": story.say("ridings.verdict", chance=race.runners[0].chance, **names),
        "sort": [CALLS.index(row["call"]), row["probability"], row["seats"]],
        "runners": [[codes.index(r.party), r.share, r.span, r.chance] for r in race.runners],
        "end": axis_end(curves) if curves else 0,
        "curves": [
            [
                codes.index(party),
                c.first,
                bytes(h + LOWEST_CHARACTER for h in c.heights).decode(),
                round(c.centre, 1),
                lane,
            ]
            for party, c, lane in zip(drawn, curves, lanes(curves) if curves else [], strict=True)
        ],
    }
