"""Joint odds: the combinations of winners that came up most often."""

from writsim.publish.records import Row
from writsim.publish.report.parts import Cell, Grid, Part, Table
from writsim.publish.report.story import Story

MOST_SHOWN = 8
WORTH_SHOWING = 0.02  # among many equal ridings, even the likeliest map is a curiosity


def likeliest_maps(story: Story) -> list[Part]:
    maps, races = story.rows("maps")[:MOST_SHOWN], story.rows("ridings")
    if len(races) < 2 or not maps:
        return []
    if maps[0]["probability"] < WORTH_SHOWING and not (
        story.is_preview or story.has_weighted_ridings
    ):
        return []
    rows: Grid = [[_describe(story, races, row), _odds(story, row)] for row in maps]
    return [story.say("joint.intro"), Table("", story.headers("result", "chance"), rows)]


def _odds(story: Story, row: Row) -> Cell:
    wins, simulations = map(story.language.number, (row["wins"], row["simulations"]))
    # Several maps may share a label such as <5%, and the counts tell them apart.
    count = story.say("joint.count", wins=wins, n=simulations) if row["probability"] < 0.05 else ""
    return Cell(story.language.label(row["label"]), count)


def _describe(story: Story, races: list[Row], row: Row) -> Cell:
    seats = dict.fromkeys((row["party"] for row in story.standing), 0)
    changes = []
    for race, winner in zip(races, _winners(races, row["winners"]), strict=True):
        seats[winner] = seats.get(winner, 0) + race["seats"]
        if winner != race["leader"]:
            changes.append(
                story.say("joint.change", name=race["riding"], party=_name(story, winner))
            )
    totals = ", ".join(f"{_name(story, party)} {won}" for party, won in seats.items() if won)
    return Cell(totals, " · ".join(changes) or story.say("joint.projected"))


def _winners(races: list[Row], text: str) -> list[str]:
    """From `riding: code; riding: code`. A name may hold either mark, so the names lead the way."""
    winners, rest = [], text.removeprefix(f"{races[0]['riding']}: ")
    for race in races[1:]:
        winner, _, rest = rest.partition(f"; {race['riding']}: ")
        winners.append(winner)
    return [*winners, rest]


def _name(story: Story, code: str) -> str:
    return story.party(code) if code in story.config.parties else story.say("projection.unnamed")
