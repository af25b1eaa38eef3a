"""The `polls` block."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from writsim.config.fields import Day, Distinct, File, Fraction, Number, Section, Share, Text
from writsim.config.trend import TrendSettings

GRADES = ("F", "D-", "D", "D+", "C-", "C", "C+", "B-", "B", "B+", "A-", "A", "A+")


def _grade(value: Any) -> Any:
    """Letter grades are spaced evenly, from 0 for F to 1 for A+."""
    if isinstance(value, str) and value.strip()[:1].isalpha():
        grade = value.strip().upper().replace("\u2212", "-")
        if grade not in GRADES:
            raise ValueError(f"{value!r} is not a grade. Use A+ to F, or a number from 0 to 1.")
        return GRADES.index(grade) / (len(GRADES) - 1)
    return value


Rating = Annotated[Fraction, BeforeValidator(_grade, json_schema_input_type=Fraction | str)]
Days = Annotated[Number, Field(ge=0)]
Decay = Annotated[Number, Field(ge=0, lt=1)]


class PollSettings(Section):
    file: File
    method: Literal["average", "trend"] = "average"
    campaign_start: Day | None = None
    full_weight_days: Days = 7
    daily_decay: Decay = 0.07
    campaign_full_weight_days: Days = 3
    campaign_daily_decay: Decay = 0.25
    sample_weight: Fraction = 0.25
    sample_cap: Annotated[Number, Field(gt=0)] = 1500
    default_sample: Annotated[Number, Field(gt=0)] = 1000
    rating_weight: Fraction = 0.05
    ratings: Annotated[dict[Text, Rating], Distinct] = Field(default_factory=dict)
    default_rating: Rating = 0.5
    others: Share | None = None
    stale_days: Days = 30
    drift: Annotated[Number, Field(ge=0, le=5)] = 0.75
    trend: TrendSettings = Field(default_factory=TrendSettings)

    @model_validator(mode="after")
    def _weights_fit(self) -> "PollSettings":
        if self.sample_weight + self.rating_weight > 1:
            raise ValueError("sample_weight and rating_weight total more than 1. Lower one.")
        return self
