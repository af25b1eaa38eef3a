"""The kinds of value that config keys take. YAML hands over every scalar as text."""

import datetime
import os
import re
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from writsim.inputs import cells, dates
from writsim.inputs.grid import clean
from writsim.names import name_key, suggestion


class Section(BaseModel):
    """A block of settings. An unknown key is refused, with the nearest known one."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _carry_hints(cls, data: Any) -> Any:
        # pydantic's error for an unknown key holds its value but not its class, so the hint
        # travels in the value.
        if isinstance(data, dict):
            known = cls.model_fields
            return {k: v if k in known else suggestion(str(k), known) for k, v in data.items()}
        return data


def _number(value: Any) -> Any:
    parsed = cells.number(value.strip()) if isinstance(value, str) else None
    return value if parsed is None else parsed


def _whole(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d{1,3}([, ]\d{3})+", value):
        return re.sub(r"\D", "", value)
    return _number(value) if isinstance(value, str) and "e" in value.lower() else value


def _day(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = set(dates.readings(value).values())
    if len(found) != 1:
        why = "ambiguous: day and month could be swapped" if found else "not a date"
        raise ValueError(f"{value!r} is {why}. Write it as YYYY-MM-DD.")
    return found.pop()


def _path(value: Any) -> Any:
    path = str(value) if isinstance(value, os.PathLike) else value
    if isinstance(path, str) and "\x00" in path:
        raise ValueError("a path cannot hold a null character.")
    return path


def one_or_more(item: Any) -> BeforeValidator:
    """For a list of `item`: let a lone one stand without brackets."""
    return BeforeValidator(
        lambda value: value if isinstance(value, list | tuple) else [value],
        json_schema_input_type=item | list[item],
    )


def or_just_its_file(section: Any) -> BeforeValidator:
    """For a block with a `file`: let the path stand for the block."""
    return BeforeValidator(
        lambda value: {"file": value} if isinstance(value, str | os.PathLike) else value,
        json_schema_input_type=File | section,
    )


def distinct_names(mapping: dict[str, Any]) -> dict[str, Any]:
    """Refuse two keys that differ only in case, accents or punctuation."""
    seen: dict[str, str] = {}
    for name in mapping:
        if (first := seen.setdefault(name_key(name), name)) != name:
            raise ValueError(f"{first!r} and {name!r} are one name, repeated. Keep one.")
    return mapping


Text = Annotated[
    str, AfterValidator(clean), Field(min_length=1), WithJsonSchema({"type": ["string", "number"]})
]
File = Annotated[str, BeforeValidator(_path), Field(min_length=1)]
Day = Annotated[datetime.date, BeforeValidator(_day)]
Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_whole)]
Fraction = Annotated[float, Field(ge=0, le=1), BeforeValidator(_number)]
Share = Annotated[float, Field(ge=0, le=100), BeforeValidator(_number)]
Points = Annotated[float, Field(ge=-100, le=100), BeforeValidator(_number)]
Distinct = AfterValidator(distinct_names)
Names = Annotated[list[Text], Field(min_length=1), one_or_more(Text)]
