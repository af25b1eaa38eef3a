"""Settings for turning a baseline into a projection."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from writsim.config.errors import BLOCK, BY_SHAPE, VALUE
from writsim.config.fields import Distinct, File, Number, Points, Section, Share, Text

# The measured sizes here are what `writsim calibrate benchmarks/reference/canada.yaml` fits.
REGIONAL_PULL = 0.0561


class SpecialCases(Section):
    """The points that a party gains in each kind of case."""

    # Measured.
    retiring: Points = -0.627
    defeated: Points = -1.73
    incumbent: Points = 2.22
    floor_crosser: Points = 6.94
    independent: Share = 15.3
    personal_vote: Annotated[Number, Field(ge=-1, le=1)] = -0.204
    # Guesses.
    leader: Points = 8.0
    leader_exit: Points = -6.0
    star: Points = 3.0
    by_election_error: Annotated[Number, Field(ge=1, le=5)] = 1.25


ByClass = Annotated[dict[Literal["safe", "battleground"], Number], Field(min_length=2)]
Coefficient = Annotated[Annotated[Number, VALUE] | Annotated[ByClass, BLOCK], BY_SHAPE]


class Predictor(Section):
    trend_since: File | None = None
    file: File | None = None
    column: Text | None = None
    party: Text | None = None
    by_class: bool = False
    coefficient: Coefficient | None = None

    @property
    def split(self) -> bool:
        return self.by_class or isinstance(self.coefficient, dict)

    @model_validator(mode="after")
    def _has_one_source(self) -> "Predictor":
        if bool(self.trend_since) == bool(self.file):
            raise ValueError("give either `trend_since`, an earlier election's results, or `file`.")
        if self.column and not self.party:
            raise ValueError("give the `party` whose share this column predicts.")
        return self


def _at_most_all(transfers: dict[str, float]) -> dict[str, float]:
    total = sum(transfers.values())
    if total > 100.001 or 0 < total <= 1:
        raise ValueError(f"these total {total:g}. Give percentages that total at most 100.")
    return transfers


Transfers = dict[Text, Annotated[dict[Text, Share], Distinct, AfterValidator(_at_most_all)]]
Predictors = dict[Annotated[Text, Field(pattern=r"^[^.]+$")], Predictor]
