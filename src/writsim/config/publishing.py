"""What-ifs: points to move, by region and party, as a mapping or as `ON:LPC=-3,CPC=+3`."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator

from writsim.config.fields import Distinct, Names, Points, Text
from writsim.election import NATIONAL
from writsim.inputs.grid import clean
from writsim.names import name_key

Shift = dict[str, dict[str, float]]  # region, then party, then points

LONGEST_SHIFT = 10_000
_EXAMPLE = "Write a shift as REGION:PARTY=POINTS, such as ON:LPC=-3,CPC=+3."
# A comma is a decimal mark only where nothing but a separator follows its digits.
_POINTS = re.compile(
    r" ?(?P<sign>[-+\u2212\u2013]?) ?(?P<size>[0-9]*[.,][0-9]+|[0-9]+) ?(?:%|pts?|points?)?"
    r"(?:[ ,;]+|$)(?P<next>.*)"
)


def parse_shift(texts: Iterable[str]) -> Shift:
    """One shift from texts that each start as national. A region holds until the next is named."""
    shift: Shift = {}
    spellings: dict[str, str] = {}
    for text in texts:
        for region, party, points in _moves(text):
            moves = shift.setdefault(spellings.setdefault(name_key(region), region), {})
            if name_key(party) in map(name_key, moves):
                raise ValueError(f"{party} is shifted twice in {region}. Keep one.")
            moves[party] = points
    return shift


def shift_text(shift: Shift) -> str:
    """Text that `parse_shift` reads back."""
    return "; ".join(
        f"{region}:" + ",".join(f"{party}={points_text(points)}" for party, points in moves.items())
        for region, moves in shift.items()
    ).removeprefix(f"{NATIONAL}:")


def points_text(points: float) -> str:
    return np.format_float_positional(points, trim="-", sign=True)


def _moves(text: str) -> Iterator[tuple[str, str, float]]:
    if len(text) > LONGEST_SHIFT:
        raise ValueError(f"longer than the limit of {LONGEST_SHIFT:,} characters.")
    region, (target, *pieces) = NATIONAL, clean(text).split("=")
    for piece in pieces:
        place, colon, party = (part.strip() for part in target.rpartition(":"))
        if not party or (colon and not place):
            raise ValueError(f"a {'region' if party else 'party'} is missing. {_EXAMPLE}")
        if not (found := _POINTS.fullmatch(piece)):
            raise ValueError(f"{piece[:40]!r} after {party[:40]}= is not a number. {_EXAMPLE}")
        points = float(found["size"].replace(",", "."))
        if points > 100:
            raise ValueError(f"{party[:40]} cannot move by more than 100 points.")
        region, target = place or region, found["next"]
        yield region, party, points if found["sign"] in ("", "+") else 0.0 - points
    if target or not pieces:
        raise ValueError(f"{target[:40]!r} has no points. {_EXAMPLE}")


def _as_mapping(value: Any) -> Any:
    texts = [value] if isinstance(value, str) else value
    if not value:
        raise ValueError(f"it shifts nothing. {_EXAMPLE} Inside braces, put quotes around it.")
    if isinstance(texts, list) and all(isinstance(text, str) for text in texts):
        return parse_shift(texts)
    if isinstance(value, dict) and not any(isinstance(item, dict) for item in value.values()):
        return {NATIONAL: value}
    return value


Scenario = Annotated[
    dict[Text, Annotated[dict[Text, Points], Distinct]],
    Distinct,
    BeforeValidator(
        _as_mapping, json_schema_input_type=Names | dict[str, Points | dict[str, Points]]
    ),
]
