"""Seats: the Seat Projection, and each party's and coalition's distribution."""

from collections.abc import Sequence

from writsim.config.parties import POOLED_COLOUR
from writsim.publish.charts.colours import MUTED
from writsim.publish.charts.drawing import Chart, Paint, Panel, key_entry, polygon
from writsim.publish.charts.parliament import Bench, parliament
from writsim.publish.charts.seat_ranges import Distribution, Range, distributions
from writsim.publish.records import Row
from writsim.publish.report.parts import Cell, Grid, Part, Table
from writsim.publish.report.story import Story


def party_cell(story: Story, code: str) -> Cell:
    return Cell(story.party(code), colour=story.colour(code))


def party_key(story: Story, codes: Sequence[str]) -> list[Panel]:
    """The name behind each code that a chart prints, where the two differ."""
    return [
        key_entry(
            f"{story.party(code)} ({story.code(code)})", polygon(5), Paint(story.colour(code))
        )
        for code in codes
        if story.party(code) != story.code(code)
    ]


def projection(story: Story) -> list[Part]:
    if story.is_preview:
        return [_seat_table(story)] if story.house > 1 else []
    return [_parliament(story), _seat_table(story)]


def seat_ranges(story: Story) -> list[Part]:
    if story.house == 1:
        return []
    shown = [row for row in story.standing if row["high"] or row["projection"]]
    rows = [
        _distribution(story, "seat_distribution", row, row["projection"], _extent(story, row))
        for row in shown or story.standing[:1]
    ]
    parts: list[Part] = [_chart(story, "seats", rows)]
    if story.has_weighted_ridings and not story.is_preview:
        headers = story.headers("party", "mean", "median", "mode")
        number = story.language.number
        averages: Grid = [
            [
                party_cell(story, row["party"]),
                number(row["mean"], 1),
                *map(number, (row["median"], row["mode"])),
            ]
            for row in shown
        ]
        parts.append(
            Table(story.say("seats.averages"), headers, averages, story.say("seats.quote"))
        )
    return parts


def coalitions(story: Story) -> list[Part]:
    rows = []
    table: Grid = []
    for row in story.rows("coalitions"):
        chance, span = (
            story.chance(row["probability"]),
            story.language.span(row["low"], row["high"]),
        )
        figures = story.say("coalitions.odds", chance=chance)
        rows.append(_distribution(story, "coalition_distribution", row, row["median"], figures))
        members = ", ".join(map(story.party, _members(story, row["coalition"])))
        name = Cell(story.own(row["coalition"]), members)
        table.append([name, story.language.number(row["median"]), span, chance])
    if story.is_preview or not rows:
        return []
    headers = story.headers("coalition", "median", "range", "majority")
    return [_chart(story, "coalitions", rows), Table("", headers, table)]


def _parliament(story: Story) -> Chart:
    seated = [row["party"] for row in story.standing if row["projection"]]
    benches = [
        Bench(story.code(row["party"]), story.colour(row["party"]), row["projection"])
        for row in story.standing
        if row["projection"]
    ]
    if unnamed := story.house - sum(bench.seats for bench in benches):
        benches.append(Bench(story.say("projection.unnamed"), POOLED_COLOUR, unnamed))
    panel = parliament(
        benches, story.language.number(story.majority), story.say("projection.needed")
    )
    note = story.say(
        "projection.list_note" if story.forecast.model.party_list else "projection.note"
    )
    title = story.say("projection.chart", house=story.language.number(story.house))
    return Chart("parliament", title, note, [panel], [party_key(story, seated)])


def _seat_table(story: Story) -> Table:
    number = story.language.number
    rows: Grid = [
        [
            party_cell(story, row["party"]),
            number(row["projection"]),
            number(row["median"]),
            story.language.span(row["low"], row["high"]),
        ]
        for row in story.standing
    ]
    headers = story.headers("party", "projection", "median", "range")
    return Table("", headers, rows, story.say("projection.medians"))


def _extent(story: Story, row: Row) -> str:
    span = story.language.span(row["low"], row["high"])
    return story.say("seats.figures", n=story.language.number(row["projection"]), span=span)


def _members(story: Story, coalition: str) -> list[str]:
    """The codes of its parties, largest first."""
    config = story.config
    places = {config.party_index(name) for name in config.coalitions[coalition]}
    return [row["party"] for row in story.standing if config.party_index(row["party"]) in places]


def _distribution(story: Story, table: str, row: Row, centre: int, figures: str) -> Distribution:
    if "party" in row:
        column, name, colour = "party", story.party(row["party"]), story.colour(row["party"])
    else:
        column, name = "coalition", story.own(row["coalition"])
        colour = next(map(story.colour, _members(story, row["coalition"])), MUTED)
    frame = story.forecast[table]
    bars = frame[frame[column] == row[column]]
    extent = Range(name, colour, centre, row["low"], row["high"], figures)
    return Distribution(extent, bars["seats"].to_numpy(), bars["probability"].to_numpy())


def _chart(story: Story, name: str, rows: Sequence[Distribution]) -> Chart:
    line = story.majority, story.say("seats.line", n=story.language.number(story.majority))
    panel = distributions(rows, None if story.is_preview else line, story.language)
    note = story.say(f"{name}.note")
    if len(story.rows("house_sizes")) > 1:
        note += " " + story.say("seats.overhang")
    return Chart(name, story.say(f"{name}.chart"), note, [panel])
