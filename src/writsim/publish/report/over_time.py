"""How the forecast and the polls have moved."""

import pandas as pd

from writsim.pipeline.standings import standings
from writsim.publish.charts.drawing import Chart
from writsim.publish.charts.timeline import Series, timeline
from writsim.publish.charts.trend import trend_chart
from writsim.publish.report.parts import Part
from writsim.publish.report.story import Story

MOST_LINES = 8


def past_runs(story: Story) -> list[Part]:
    past, today = story.forecast.tables.get("past_runs"), str(story.config.as_of)
    if past is None or not (earlier := past["as_of"] < today).any():
        return []
    # The last point is this run itself, whatever the history holds for its date.
    runs = pd.concat([past[earlier], standings(story.forecast).assign(as_of=today)])
    runs["most_seats"] *= 100
    by_party = {row["party"]: runs[runs["party"] == row["party"]] for row in story.standing}
    seats, odds = [], []
    for party, rows in by_party.items():
        names, days = (
            (story.code(party), story.colour(party)),
            rows["as_of"].to_numpy("datetime64[D]"),
        )
        projection, low, high, most = (
            rows[["projection", "low", "high", "most_seats"]].to_numpy(float).T
        )
        if high.any() or projection.any():
            seats.append(
                Series(*names, days, projection, story.language.number(projection[-1]), (low, high))
            )
        if (most >= 1).any() and rows["most_seats"].notna().all():
            odds.append(Series(*names, days, most, story.chance(most[-1] / 100)))
    parts: list[Part] = []
    language = story.language
    line = story.majority, story.say("seats.line", n=language.number(story.majority))
    if _has_a_line(seats := seats[:MOST_LINES]):
        panel = timeline(seats, language, language.number, line=None if story.is_preview else line)
        parts.append(
            Chart("history-seats", story.say("history.seats"), story.say("history.note"), [panel])
        )
    if _has_a_line(odds := odds[:MOST_LINES]):
        panel = timeline(odds, language, language.percent, highest=100)
        parts.append(Chart("history-odds", story.say("history.odds"), "", [panel]))
    return parts


def poll_trend(story: Story) -> list[Part]:
    if "trend" not in story.forecast.tables:
        return []
    return [trend_chart(story.forecast.tables, story.config, story.language, story.code)]


def _has_a_line(series: list[Series]) -> bool:
    return any(len(one.days) > 1 for one in series)
