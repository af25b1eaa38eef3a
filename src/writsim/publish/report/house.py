"""Houses with list seats: who could govern, who passes the threshold, and the size of the house."""

from writsim.publish.records import Row
from writsim.publish.report.parts import Cell, Grid, Part, Table
from writsim.publish.report.seats import party_cell
from writsim.publish.report.story import Story


def government_cells(story: Story) -> list[Cell]:
    """Each outcome that came up, likeliest first: its chance, over what it is."""
    rows = sorted(story.rows("governments"), key=lambda row: -row["probability"])
    return [_government(story, row) for row in rows if row["probability"] > 0]


def thresholds(story: Story) -> list[Part]:
    if not (rules := story.forecast.model.party_list):
        return []
    parts: list[Part] = []
    if rules.threshold and (rows := story.rows("thresholds")):
        level = story.language.label(f"{rules.threshold:g}%")
        body: Grid = [
            [
                party_cell(story, row["party"]),
                *map(story.chance, (row["probability"], row["any_seat"])),
            ]
            for row in rows
        ]
        title = story.say("house.threshold", level=level)
        parts.append(Table(title, story.headers("party", "passes", "any_seat"), body))
    if len(sizes := story.rows("house_sizes")) > 1:
        number = story.language.number
        body = [
            [number(row["seats"]), number(row["majority"]), story.chance(row["probability"])]
            for row in sizes
            if row["probability"] > 0
        ]
        headers = story.headers("seats", "needed", "chance")
        parts.append(Table(story.say("house.sizes"), headers, body, story.say("house.overhang")))
    return parts


def _government(story: Story, row: Row) -> Cell:
    party = row["party"] if row["party"] in story.config.parties else None
    listed = f", {row['partners']}, "
    partners = [story.party(code) for code in story.config.parties if f", {code}, " in listed]
    key = row["outcome"].replace(" ", "_")
    if key == "kingmaker" and not partners:
        key = "hung"
    what = story.say(
        f"government.{key}",
        party=story.party(party) if party else "",
        any=story.joined(partners, "or") if partners else "",
        all=story.joined(partners) if len(partners) == 2 else story.say("government.some"),
    )
    return Cell(story.chance(row["probability"]), what, story.colour(party) if party else "")
