"""The calls: the tile map, their count, and the tipping points."""

from collections import Counter

from writsim.publish.charts.colours import MUTED
from writsim.publish.charts.drawing import Chart, Panel
from writsim.publish.charts.tile_map import LARGE, SMALL, Tile, block, tile_key, tile_panel
from writsim.publish.records import Row
from writsim.publish.report.parts import Cell, Grid, Part, Table
from writsim.publish.report.seats import party_cell
from writsim.publish.report.story import Story
from writsim.summary.calls import CALLS

MOST_LARGE_TILES = 80
LONGEST_CAPTION = 4
TIPPING_POINTS = 10


def tile_map(story: Story) -> list[Part]:
    races = story.rows("ridings")
    model = story.forecast.model
    # A house of list seats states odds for only the few ridings that matter, which make no map.
    if story.is_preview or not story.has_ridings or (model.party_list and model.chances):
        return []
    counts = Counter((race["favourite"], race["call"]) for race in races)
    favoured = {party for party, _ in counts}
    parties = [row["party"] for row in story.standing if row["party"] in favoured]
    letters = [tile_key(story.party(p), story.colour(p), letter=story.letters[p]) for p in parties]
    key = [letters, [tile_key(story.say(f"call.{call}"), MUTED, call) for call in CALLS]]
    note = story.say("map.note" if "layout" in story.forecast.tables else "map.blocks_note")
    if story.has_weighted_ridings:
        note += " " + story.say("map.weighted")
    table = Table(
        story.say("map.table"),
        [story.say("column.party"), *(story.say(f"call.{call}") for call in CALLS)],
        [
            [party_cell(story, party), *(story.language.number(counts[party, c]) for c in CALLS)]
            for party in parties
        ],
        story.say("map.table_note"),
    )
    return [Chart("map", story.say("map.chart"), note, _panels(story, races, parties), key), table]


def tipping_points(story: Story) -> list[Part]:
    if story.is_preview or len(races := story.rows("ridings")) < 3:
        return []
    favourites = {race["riding_id"]: race for race in races}
    rows: Grid = [
        [
            Cell(row["riding"], story.region(row["region"]) if story.has_regions else ""),
            rating(story, favourites[row["riding_id"]]),
            story.language.percent(100 * row["probability"], 1),
        ]
        for row in story.rows("tipping_points")[:TIPPING_POINTS]
        if 0.0005 <= row["probability"] < 0.9995  # so that none prints as 0% or 100%
    ]
    headers = story.headers("riding", "call", "tipping")
    return [story.say("tipping.intro"), Table("", headers, rows, left=2)] if rows else []


def rating(story: Story, race: Row) -> Cell:
    party = race["favourite"]
    return Cell(story.party(party), story.say(f"call.{race['call']}"), story.colour(party))


def _panels(story: Story, races: list[Row], parties: list[str]) -> list[Panel]:
    size = LARGE if story.has_weighted_ridings and len(races) <= MOST_LARGE_TILES else SMALL
    tiles = [_tile(story, row, race) for row, race in enumerate(races)]
    if (layout := story.forecast.tables.get("layout")) is not None:
        return [tile_panel(tiles, layout[["col", "row"]].to_numpy(), size)]

    def strength(row: int) -> tuple[int, float]:
        # The first party runs from safe to close and the rest from close to safe, so that the
        # main battleground lies together.
        place = parties.index(races[row]["favourite"])
        return place, races[row]["probability"] * (1 if place else -1)

    groups: dict[str, list[int]] = {region: [] for region in story.regions}
    for row in sorted(range(len(races)), key=strength):
        groups[races[row]["region"]].append(row)
    if not story.has_regions:
        groups = {"": sorted(range(len(races)), key=strength)}
    return [
        tile_panel([tiles[row] for row in rows], block(len(rows), size), size, story.region(name))
        for name, rows in groups.items()
    ]


def _tile(story: Story, row: int, race: Row) -> Tile:
    party = race["favourite"]
    has_code = len(race["riding_id"]) <= LONGEST_CAPTION and not race["riding_id"].isdigit()
    caption = race["riding_id"] if has_code else race["riding"][:LONGEST_CAPTION]
    return Tile(
        row, story.letters[party], story.colour(party), race["call"], caption, str(race["seats"])
    )
