"""The `parties` block."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from writsim import limits
from writsim.config.fields import Distinct, Fraction, Names, Section, Text, one_or_more
from writsim.inputs.headers import INDEPENDENT
from writsim.names import name_key

PALETTE = (
    "#1f77b4", "#d62728", "#e07b00", "#2a9d3f", "#8a5cc2", "#17a2b8", "#8c564b", "#d6569f",
    "#9a9a1c", "#3d5a80",
)  # fmt: skip
POOLED_COLOUR = "#8c8c8c"


def _colour(value: Any) -> str:
    digits = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", str(value).strip().lower())
    if not digits:
        raise ValueError('write a colour as hex digits in quotes, such as "#d71920".')
    return "#" + (digits[1] if len(digits[1]) == 6 else "".join(d * 2 for d in digits[1]))


def _as_weights(value: Any) -> Any:
    codes = [value] if isinstance(value, str) else value
    return dict.fromkeys(map(str, codes), 1) if isinstance(codes, list) else value


class Party(Section):
    name: Text = ""
    name_fr: Text = ""
    colour: Annotated[str, BeforeValidator(_colour)] = ""
    pooled: bool = False
    independent: bool = False
    formerly: Annotated[
        dict[Text, Fraction],
        BeforeValidator(_as_weights, json_schema_input_type=Names | dict[str, Fraction]),
    ] = Field(default_factory=dict)
    like: Text | None = None
    regions: Annotated[list[Text], one_or_more(Text)] = Field(default_factory=list)


def _as_mapping(value: Any) -> Any:
    if isinstance(value, list | tuple):
        pairs = [
            pair
            for item in value
            for pair in (item.items() if isinstance(item, dict) else [(str(item), None)])
        ]
        if len(value := dict(pairs)) < len(pairs):
            codes = [code for code, _ in pairs]
            raise ValueError(f"{max(codes, key=codes.count)!r} is repeated. Keep one.")
    if not isinstance(value, dict) or not value:
        raise ValueError("list the parties, such as [LPC, CPC, NDP].")
    if len(value) > limits.PARTIES:
        raise ValueError(f"{len(value):,} parties is more than the limit of {limits.PARTIES}.")
    return {
        code: {"name": party} if isinstance(party, str) else party or {}
        for code, party in value.items()
    }


def _with_defaults(parties: dict[str, Party]) -> dict[str, Party]:
    if all(party.pooled for party in parties.values()):
        raise ValueError("every party is pooled, so none could win. Leave at least one unpooled.")
    filled = {}
    for place, (code, party) in enumerate(parties.items()):
        if code.casefold() in ("default", "simulation", "riding_id", "riding", "region", "seats"):
            raise ValueError(f"{code!r} names a column or a setting. Give the party another code.")
        update: dict[str, Any] = {"name": party.name or code}
        update["name_fr"] = party.name_fr or update["name"]
        if not party.colour:
            update["colour"] = POOLED_COLOUR if party.pooled else PALETTE[place % len(PALETTE)]
        if "independent" not in party.model_fields_set:
            update["independent"] = name_key(code) in INDEPENDENT
        filled[code] = party.model_copy(update=update)
    return filled


_Written = dict[str, Party | Text | None]
PartySettings = Annotated[
    dict[Text, Party],
    BeforeValidator(_as_mapping, json_schema_input_type=list[Text | _Written] | _Written),
    Distinct,
    AfterValidator(_with_defaults),
]
