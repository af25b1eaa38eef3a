"""The `polls.trend` block. Sizes are in points, for a party on 50%; one left out is learned."""

from typing import Annotated

from pydantic import Field, model_validator

from writsim.config.fields import (
    Day,
    Distinct,
    File,
    Number,
    Points,
    Section,
    Share,
    Text,
    Whole,
    one_or_more,
)


class AnchorSettings(Section):
    """An election's result: national `shares`, or a `results` table for every region's."""

    date: Day
    shares: Annotated[dict[Text, Share], Distinct] = Field(default_factory=dict)
    results: File | None = None
    polls: File | None = None

    @model_validator(mode="after")
    def _one_source(self) -> "AnchorSettings":
        if bool(self.shares) == bool(self.results):
            raise ValueError("an anchor takes either `shares` or `results`. Give one of them.")
        total = sum(self.shares.values())
        if self.shares and not 1.03 < total <= 103:
            raise ValueError(f"the shares total {total:g}. Give percentages, such as 36.9.")
        return self


class PriorSettings(Section):
    """One party's share on election day: stated, fitted to past swings, or from a regression."""

    party: Text
    region: Text | None = None
    mean: Share | None = None
    scale: Annotated[Number, Field(ge=0.01, le=100)] | None = None
    swings: list[Points] = Field(default_factory=list)
    last: Share | None = None
    table: File | None = None
    predictors: Annotated[list[Text], one_or_more(Text)] = Field(default_factory=list)
    degrees: Annotated[Number, Field(ge=1, le=1000)] | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> "PriorSettings":
        stated = self.mean is not None or self.scale is not None
        if stated + bool(self.swings) + bool(self.table) != 1:
            raise ValueError("a prior takes `mean` and `scale`, or `swings`, or `table`. Give one.")
        if stated and (self.mean is None or self.scale is None):
            raise ValueError("`mean` and `scale` go together. Give both.")
        if self.mean is not None and self.scale is not None and self.mean < 1 and self.scale < 0.1:
            raise ValueError("`mean` and `scale` look like fractions. Give points, such as 35.6.")
        if self.swings and (len(self.swings) < 3 or len(set(self.swings)) == 1):
            raise ValueError(
                "`swings` needs three or more that differ. Or give `mean` and `scale`."
            )
        if self.last is not None and not self.swings:
            raise ValueError(
                "`last` is the share that `swings` start from. Add them, or remove it."
            )
        if bool(self.predictors) != bool(self.table):
            raise ValueError("a regression needs a `table`, and its columns as `predictors`.")
        if self.region and self.table:
            raise ValueError(
                "a `table` gives regions in its `region` column. Remove this `region`."
            )
        return self


class TrendSettings(Section):
    since: Day | None = None
    step: Annotated[Number, Field(ge=0.001, le=10)] | None = None
    house_effect: Annotated[Number, Field(ge=0, le=25)] | None = None
    design_effect: Annotated[Number, Field(ge=0.1, le=100)] | None = None
    poll_error: Annotated[Number, Field(ge=0, le=25)] | None = None
    shared_error: Annotated[Number, Field(ge=0, le=25)] | None = None
    tracker_days: Annotated[Whole, Field(ge=1, le=366)] = 3
    robust: bool = True
    method_changes: Annotated[dict[Text, Annotated[list[Day], one_or_more(Day)]], Distinct] = Field(
        default_factory=dict
    )
    anchors: Annotated[list[AnchorSettings], one_or_more(AnchorSettings)] = Field(
        default_factory=list
    )
    priors: Annotated[list[PriorSettings], one_or_more(PriorSettings)] = Field(default_factory=list)
    draws: Annotated[Whole, Field(ge=1000, le=100_000)] = 4000
