"""Scenarios, beside the main run."""

from collections.abc import Mapping

from writsim.config.publishing import parse_shift, points_text
from writsim.election import NATIONAL
from writsim.names import name_key
from writsim.pipeline.standings import standings
from writsim.publish.charts.language import SPACE
from writsim.publish.records import Row, records
from writsim.publish.report.parts import Cell, Part, Table
from writsim.publish.report.seats import party_cell
from writsim.publish.report.story import Story

MOST_PARTIES = 6


def scenarios(story: Story) -> list[Part]:
    runs: dict[str, dict[str, Row]] = {}
    for row in story.rows("scenarios"):
        runs.setdefault(row["scenario"], {})[row["party"]] = row
    if not runs:
        return []
    main = {row["party"]: row for row in records(standings(story.forecast))}
    everything = [(Cell(story.say("scenarios.main")), main)]
    everything += [(_name(story, name, rows), rows) for name, rows in runs.items()]

    def parties(column: str, least: float) -> list[str]:
        codes = (row["party"] for row in story.standing)
        return [c for c in codes if any(rows[c][column] >= least for _, rows in everything)]

    def table(title: str, codes: list[str], column: str) -> Table:
        codes = codes[:MOST_PARTIES]
        body = [
            [name, *(_cell(story, rows[c], column) for c in codes)] for name, rows in everything
        ]
        return Table(
            story.say(title),
            [
                story.say("column.scenario"),
                *map(story.code if len(codes) > 2 else story.party, codes),
            ],
            body,
        )

    parts: list[Part] = [story.say("scenarios.intro")]
    parts.append(table("scenarios.seats", parties("projection", 1), "projection"))
    if not story.is_preview:
        parts.append(table("scenarios.odds", parties("most_seats", 0.01), "most_seats"))
    return parts + _flips(story, runs)


def _name(story: Story, name: str, rows: dict[str, Row]) -> Cell:
    text = next(iter(rows.values()))["shift"]
    # A scenario from --shift has only its text for a name, and is not in the config.
    shift = story.config.scenarios.get(name) or parse_shift([text])
    moves = "; ".join(_moves(story, region, points) for region, points in shift.items())
    return Cell(moves) if name == text else Cell(story.own(name), moves)


def _moves(story: Story, region: str, points: Mapping[str, float]) -> str:
    codes = {story.config.party_index(code): code for code in story.config.parties}
    moves = ", ".join(
        f"{story.code(codes[story.config.party_index(party)])}{SPACE}"
        + story.language.label(points_text(move)).replace("-", "−")
        for party, move in points.items()
    )
    if name_key(region) == NATIONAL:
        return moves
    return story.say("scenarios.where", region=story.region(region), moves=moves)


def _cell(story: Story, row: Row, column: str) -> Cell:
    if column == "projection":
        change = story.language.change(row["change"]) if row.get("change") else ""
        return Cell(story.language.number(row["projection"]), change)
    majority = story.say("scenarios.majority", chance=story.chance(row["majority"]))
    return Cell(story.chance(row["most_seats"]), majority)


def _flips(story: Story, runs: dict[str, dict[str, Row]]) -> list[Part]:
    flips: dict[str, list[Row]] = {}
    for row in story.rows("scenario_flips"):
        flips.setdefault(row["scenario"], []).append(row)
    headers = story.headers("riding", "before", "after")
    return [
        Table(
            story.say(
                "scenarios.flips",
                name=_name(story, name, runs[name]).text,
                n=story.language.number(len(rows)),
            ),
            headers,
            [
                [row["riding"], *(party_cell(story, row[key]) for key in ("before", "after"))]
                for row in rows
            ],
            left=3,
            folded=True,
        )
        for name, rows in flips.items()
    ]
