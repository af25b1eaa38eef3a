"""Each region's seat ranges."""

from writsim.publish.charts.drawing import Chart
from writsim.publish.charts.seat_ranges import Range, ranges
from writsim.publish.records import Row
from writsim.publish.report.parts import Cell, Part, Table
from writsim.publish.report.story import Story

MOST_CHARTED = 18  # more regions than this read better as a table


def regional_seats(story: Story) -> list[Part]:
    ridings = story.forecast.model.ridings
    if story.is_preview or not story.has_regions:
        return []
    found = {(row["region"], row["party"]): row for row in story.rows("regions")}
    seated = {party for (_, party), row in found.items() if row["high"] or row["projection"]}
    parties = [row["party"] for row in story.standing if row["party"] in seated]
    grid = {region: [found[region, party] for party in parties] for region in story.regions}
    note = story.say("regions.list_note") if story.forecast.model.party_list else ""
    table = Table(
        story.say("regions.table"),
        [story.say("column.region"), *map(story.party, parties)],
        [[story.region(name), *(_cell(story, row) for row in rows)] for name, rows in grid.items()],
        f"{story.say('regions.table_note')} {note}",
        folded=len(grid) <= MOST_CHARTED,
    )
    if not table.folded:
        return [table]
    panels = []
    for region, rows in grid.items():
        seats = int(ridings.seats[ridings.regions == region].sum())
        shown = [_range(story, row) for row in rows if row["high"] or row["projection"]]
        shown.sort(key=lambda extent: (-extent.centre, -extent.high))
        panels.append(ranges(story.region(region), story.count(seats), shown, seats))
    note = f"{story.say('regions.note')} {note}"
    return [Chart("regions", story.say("regions.chart"), note, panels), table]


def _cell(story: Story, row: Row) -> Cell:
    span = story.language.span(row["low"], row["high"])
    return Cell(story.language.number(row["projection"]), span)


def _range(story: Story, row: Row) -> Range:
    cell, code = _cell(story, row), row["party"]
    figures = f"{cell.text} ({cell.detail})"
    return Range(
        story.code(code), story.colour(code), row["projection"], row["low"], row["high"], figures
    )
