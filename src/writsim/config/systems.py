"""Settings for systems beyond one-seat ridings, and for odds in place of shares."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from writsim.config.fields import File, Fraction, Number, Section, Share, Text, Whole


class Words(Section):
    """What the outputs call a riding and a seat."""

    riding: Text = "riding"
    ridings: Text = "ridings"
    seat: Text = "seat"
    seats: Text = "seats"

    @model_validator(mode="before")
    @classmethod
    def _plurals(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        plurals = {
            f"{key}s": word[:-1] + "ies" if word.endswith(("cy", "ty", "ry")) else word + "s"
            for key in ("riding", "seat")
            if isinstance(word := data.get(key), str)
        }
        return plurals | data


class OddsSettings(Section):
    file: File
    phi: Annotated[Number, Field(gt=0, le=10)] = 1.8
    correlation: Fraction = 0.3


class ListSeatSettings(Section):
    seats: Annotated[Whole, Field(ge=1)] = 120
    method: Literal["sainte-lague", "dhondt"] = "sainte-lague"
    threshold: Share = 5
    waiver: Annotated[Whole, Field(ge=0)] = 1
    overhang: bool = True
    electorates: File | None = None
