"""The page: every section that has something to say, in order, and the files to write."""

from collections.abc import Callable, Sequence
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

import writsim
from writsim.publish.charts.drawing import Chart
from writsim.publish.charts.sheet import sheet_files
from writsim.publish.charts.svg import inline_svg
from writsim.publish.report import (
    calls,
    house,
    joint,
    over_time,
    races,
    regions,
    seats,
    vote,
    what_ifs,
)
from writsim.publish.report.headline import headline
from writsim.publish.report.method import method
from writsim.publish.report.parts import Part, Section
from writsim.publish.report.story import Story
from writsim.publish.safe_write import Writer
from writsim.summary.calls import CALLS

PAGE = "report.html"

# A section's name is its anchor, and its heading's place in the text files.
SECTIONS: dict[str, Callable[[Story], list[Part]]] = {
    "projection": seats.projection,
    "seats": seats.seat_ranges,
    "coalitions": seats.coalitions,
    "house": house.thresholds,
    "scenarios": what_ifs.scenarios,
    "history": over_time.past_runs,
    "polls": over_time.poll_trend,
    "vote": vote.vote,
    "regions": regions.regional_seats,
    "map": calls.tile_map,
    "tipping": calls.tipping_points,
    "joint": joint.likeliest_maps,
}


def report_files(story: Story, ridings: Sequence[int]) -> dict[str, Writer]:
    """The page and its charts, with one for each of these ridings."""
    found = races.races(story)
    sections = _sections(story, found)
    page = _render(story, sections, found).encode()
    written: dict[str, Writer] = {PAGE: lambda path: path.write_bytes(page)}
    parts = [part for section in sections for part in section.parts]
    for part in parts + [races.riding_chart(story, found[riding]) for riding in ridings]:
        if isinstance(part, Chart):
            written |= sheet_files(part, story.credit)
    return written


def _sections(story: Story, found: list[races.Race]) -> list[Section]:
    parts = {name: tell(story) for name, tell in SECTIONS.items()}
    parts |= {"ridings": races.introduction(story, found), "method": method(story)}
    first = ["ridings", "joint"] if story.is_preview else []  # there, the races are the news
    return [Section(name, parts[name]) for name in dict.fromkeys([*first, *parts]) if parts[name]]


def _render(story: Story, sections: list[Section], found: list[races.Race]) -> str:
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals |= {"story": story, "say": story.say, "inline_svg": inline_svg}
    return environment.get_template("page.html").render(
        headline=headline(story),
        sections=sections,
        races=found,
        calls=CALLS,
        curves_note=races.curves_note(story),
        data=races.script_data(story, found),
        style=_asset("report.css"),
        script=_asset("report.js"),
        version=writsim.__version__,
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
