"""A diff for people: the same sections in the terminal or as Markdown."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from writsim.config.systems import Words
from writsim.inputs.grid import clean
from writsim.publish.headlines.comparisons import from_to, signed
from writsim.publish.terminal import print_line, print_table

Changes = Mapping[str, Any]

_SIDES = ("before", "after")
_OUTCOMES = {"most_seats": "most {}", "majority": "a majority", "coalition": "a majority together"}
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


@dataclass(frozen=True)
class Section:
    title: str
    headers: list[str]
    rows: list[list[str]]
    left: int = 1  # how many columns hold text


def print_diff(changes: Changes, words: Words) -> None:
    print_line(_title(changes), "bold")
    print_line(_summary(changes))
    for section in _sections(changes, words):
        print_table(section.title, section.headers, section.rows, section.left)


def markdown(changes: Changes, words: Words) -> str:
    lines = [f"## {escaped(_title(changes))}", "", _summary(changes)]
    for section in _sections(changes, words):
        rules = [":--" if at < section.left else "--:" for at in range(len(section.headers))]
        lines += ["", f"### {escaped(section.title)}", ""]
        lines += [_line(map(escaped, section.headers)), _line(rules)]
        lines += [_line(map(escaped, row)) for row in section.rows]
    return "\n".join(lines)


def escaped(text: str) -> str:
    """Text that Markdown shows as it is: never a tag, link, emphasis or a new table cell."""
    text = re.sub(r"<(?!\d+%)", "&lt;", text.replace("&", "&amp;"))
    return _MARKUP.sub(r"\\\g<0>", text)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _title(changes: Changes) -> str:
    before, after = changes["before"], changes["after"]
    return f"{from_to(before['name'], after['name'])}: {from_to(before['as_of'], after['as_of'])}"


def _summary(changes: Changes) -> str:
    counts = {"flip": "flips", "changed call": "changed_calls", "changed input": "inputs"}
    parts = [f"{len(changes[k]):,} {w}{'s' * (len(changes[k]) != 1)}" for w, k in counts.items()]
    return f"{', '.join(parts)}."


def _sections(changes: Changes, words: Words) -> Iterator[Section]:
    place = [words.riding.capitalize(), "Region"]
    sections = (
        Section(
            words.seats.capitalize(),
            ["Party", "Seat Projection", "Change", "Median", "95% range"],
            [_seat_row(row) for row in changes["seats"] if _has_seats(row)],
        ),
        Section("Odds", ["Outcome", "Chance", "Points"], list(_odds_rows(changes, words))),
        Section(
            "Flips in the Seat Projection",
            [*place, "Leader"],
            [
                [r["riding"], r["region"], from_to(r["before"], r["after"])]
                for r in changes["flips"]
            ],
            left=3,
        ),
        Section(
            "Changed calls",
            [*place, "Before", "After"],
            [
                [r["riding"], r["region"], *(f"{r[s]} {r[f'label_{s}']}" for s in _SIDES)]
                for r in changes["changed_calls"]
            ],
            left=4,
        ),
        *(
            Section(
                f"{words.ridings.capitalize()} {how}",
                place,
                [[row["riding"], row["region"]] for row in changes[f"ridings_{how}"]],
                left=2,
            )
            for how in ("added", "removed")
        ),
        Section(
            "Inputs",
            ["File", "Change"],
            [[clean(row["file"]), row["change"]] for row in changes["inputs"]],
            left=2,
        ),
        Section(
            "Settings",
            ["Key", "Before", "After"],
            [[clean(r["key"]), *(_setting(r[s]) for s in _SIDES)] for r in changes["settings"]],
            left=3,
        ),
    )
    return (section for section in sections if section.rows)


def _has_seats(row: Changes) -> bool:
    return any(row[side] or row[f"high_{side}"] for side in _SIDES)


def _seat_row(row: Changes) -> list[str]:
    return [
        row["party"],
        from_to(row["before"], row["after"]),
        signed(row["change"]),
        from_to(row["median_before"], row["median_after"]),
        from_to(*(f"{row[f'low_{side}']}–{row[f'high_{side}']}" for side in _SIDES)),
    ]


def _odds_rows(changes: Changes, words: Words) -> Iterator[list[str]]:
    for row in changes["odds"]:
        labels = row["label_before"], row["label_after"]
        if row["outcome"] in _OUTCOMES and not {*labels} <= {"<1%", None}:
            outcome = f"{row['party']} wins {_OUTCOMES[row['outcome']].format(words.seats)}"
            points = "" if row["change"] is None else f"{100 * row['change']:+.1f}"
            yield [outcome, from_to(*labels), points]


def _setting(value: object) -> str:
    if value is None:
        return "not set"
    return clean(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
