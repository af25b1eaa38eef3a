"""The file that `backtest` and `calibrate` read: past elections, and variants to compare."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from writsim.config.fields import File, Section, Text
from writsim.config.load import describe, read_document
from writsim.inputs.reader import Reader
from writsim.names import suggestion
from writsim.problems import InputError

Overrides = dict[str, Any]
ErrorsBy = Literal["region", "party", "pooled"]


class PastElection(Section):
    config: File
    results: File
    name: Text | None = None
    set: Overrides = Field(default_factory=dict)
    variants: dict[Text, Overrides] = Field(default_factory=dict)
    scored: bool = True


class PastElections(Section):
    name: Text = "Past elections"
    elections: Annotated[list[PastElection], Field(min_length=1)]
    variants: dict[Text, Overrides] = Field(default_factory=dict)
    errors_by: ErrorsBy = "region"
    fit: bool = True

    @property
    def variant_names(self) -> list[str]:
        own = (name for election in self.elections for name in election.variants)
        return list(dict.fromkeys([*self.variants, *own]))


def read_past_elections(
    path: Path, reader: Reader, variants: Sequence[str], errors_by: str | None
) -> PastElections:
    """The file, checked to have these variants. `errors_by` overrides its own."""
    document = read_document(reader, path.name, str(path))
    given = {"errors_by": errors_by} if errors_by else {}
    try:
        history = PastElections.model_validate(document.data | given)
    except ValidationError as failure:
        if "elections" not in document.data:
            raise InputError(
                f"{path}: no `elections`. This command takes a list of past elections, each with "
                "a `config` and its `results`."
            ) from None
        for keys, message in map(describe, failure.errors()):
            reader.problems.add(document.where(*keys), message)
    reader.problems.stop_if_any()
    if not any(election.scored for election in history.elections):
        reader.problems.add(document.where("elections"), "none is `scored`.")
    for name in variants:
        if name not in history.variant_names:
            hint = suggestion(name, history.variant_names)
            reader.problems.add(str(path), f"no variant is named {name!r}. {hint}")
    reader.problems.stop_if_any()
    return history


def dotted(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested settings as dotted keys, so that each changes one key and keeps the ones beside it."""
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from dotted(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
