"""The `errors` block."""

from typing import Annotated, Any

from pydantic import AfterValidator, Discriminator, Field, Tag, field_serializer

from writsim.config.fields import Distinct, File, Fraction, Number, Section, Text
from writsim.inputs import cells


def _in_points(rmse: float) -> float:
    if 0 < rmse < 0.1:
        raise ValueError(
            f"{rmse:g} looks like a fraction, but errors are in percentage points. "
            f"Write {rmse * 100:g} for {rmse * 100:g} points, or 0 for no error."
        )
    if not 0 <= rmse <= 50:
        raise ValueError(f"an RMSE runs from 0 to 50 points, and this is {rmse:g}.")
    return rmse


def _shape(value: Any) -> str:
    return "[block]" if isinstance(value, dict) else "[value]"


# Tags in brackets are left out of the key that a message names.
VALUE, BLOCK, BY_SHAPE = Tag("[value]"), Tag("[block]"), Discriminator(_shape)

Rmse = Annotated[Number, AfterValidator(_in_points)]
ByRegion = Annotated[
    Annotated[Rmse, VALUE] | Annotated[dict[Text, Rmse], Distinct, BLOCK], BY_SHAPE
]
ByParty = Annotated[
    Annotated[Rmse, VALUE] | Annotated[dict[Text, ByRegion], Distinct, BLOCK], BY_SHAPE
]


def _source(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "[files]"
    is_path = isinstance(value, str) and cells.number(value.strip()) is None
    return "[file]" if is_path or hasattr(value, "__fspath__") else "[value]"


def _enough_elections(files: list[str]) -> list[str]:
    if len(set(files)) < 3:
        raise ValueError("list the results of three or more elections, in order of date.")
    return files


Correlation = Annotated[
    Annotated[Fraction, VALUE]
    | Annotated[File, Tag("[file]")]
    | Annotated[list[File], AfterValidator(_enough_elections), Tag("[files]")],
    Discriminator(_source),
]

# What `writsim calibrate benchmarks/reference/canada.yaml` fits.
DEFAULT_CORRELATION = 0.56
DEFAULT_RMSE = {"regional": 2.87, "local": 5.26}
DEFAULT_UNPOLLED = 5.25


class ErrorSettings(Section):
    regional: ByParty = DEFAULT_RMSE["regional"]
    local: ByParty = DEFAULT_RMSE["local"]
    region_correlation: Correlation = DEFAULT_CORRELATION
    unpolled: Rmse | None = None
    district: Rmse | None = None
    zero_sum: bool = True
    turnout: Annotated[Number, Field(ge=0, le=30)] = 0.0

    @field_serializer("unpolled")
    def _as_resolved(self, _: float | None) -> float:
        return self.unpolled_rmse

    @property
    def unpolled_rmse(self) -> float:
        """A regional RMSE that the user sets is the one delivered, unless they add to it."""
        if self.unpolled is not None:
            return self.unpolled
        return 0.0 if "regional" in self.model_fields_set else DEFAULT_UNPOLLED
