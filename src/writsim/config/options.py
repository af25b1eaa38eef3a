"""A command's options, checked by the same rules as the config block that they stand for."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from writsim.config.fields import Section
from writsim.config.load import describe
from writsim.problems import InputError

S = TypeVar("S", bound=Section)


def from_options(section: type[S], options: Mapping[str, Any]) -> S:
    """An option that is None takes the block's default."""
    try:
        return section.model_validate({k: v for k, v in options.items() if v is not None})
    except ValidationError as failure:
        found = map(describe, failure.errors())
        raise InputError(*(f"--{keys[0]}: {message}" for keys, message in found)) from None
