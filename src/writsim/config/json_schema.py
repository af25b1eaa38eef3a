"""The config's JSON Schema, for editors."""

from typing import Any

from writsim.config.schema import Config

# pydantic leaves a bound under its own name when the bound follows a validator.
BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


def json_schema() -> dict[str, Any]:
    schema: dict[str, Any] = _with_bounds(Config.model_json_schema())
    # An included file may give what a block otherwise requires.
    for block in (schema, schema["$defs"]["PollSettings"]):
        del block["required"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "writsim"}


def _with_bounds(part: Any) -> Any:
    if isinstance(part, dict):
        return {BOUNDS.get(key, key): _with_bounds(value) for key, value in part.items()}
    return list(map(_with_bounds, part)) if isinstance(part, list) else part
