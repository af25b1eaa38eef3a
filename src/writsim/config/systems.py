"""Settings for systems beyond one-seat ridings, and for odds in place of shares."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from writsim import limits
from writsim.config.fields import File, Fraction, Names, Number, Section, Share, Text, Whole
from writsim.election import Flags, PartyList
from writsim.names import name_key

DEFAULT_PHI = 1.8
DEFAULT_CORRELATION = 0.3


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
    phi: Annotated[Number, Field(gt=0, le=10)] = DEFAULT_PHI
    correlation: Fraction = DEFAULT_CORRELATION


def _method(value: Any) -> Any:
    """Take a method's name with its capitals, accents and apostrophe."""
    return {"saintelague": "sainte-lague", "dhondt": "dhondt"}.get(name_key(str(value)), value)


def _in_points(threshold: float) -> float:
    if 0 < threshold <= 0.1:
        raise ValueError(
            f"{threshold:g} looks like a fraction, but the threshold is in percentage points. "
            f"Write {threshold * 100:g} for {threshold * 100:g}%, or 0 for none."
        )
    return threshold


class ListSeatSettings(Section):
    seats: Annotated[Whole, Field(ge=1, le=limits.SEATS)] = 120
    method: Annotated[Literal["sainte-lague", "dhondt"], BeforeValidator(_method)] = "sainte-lague"
    threshold: Annotated[Share, AfterValidator(_in_points)] = 5
    waiver: Annotated[Whole, Field(ge=0, le=limits.SEATS)] = 1
    overhang: bool = True
    electorates: File | None = None
    correlation: Fraction = DEFAULT_CORRELATION
    blocs: list[Names] | None = None

    def rules(self, has_list: Flags) -> PartyList:
        return PartyList(
            self.seats, self.method, self.threshold, self.waiver, self.overhang, has_list
        )
