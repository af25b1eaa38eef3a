"""The `report` block."""

from typing import Annotated, Literal

from pydantic import Field

from writsim.config.fields import Distinct, File, Section, Text

Names = Annotated[dict[Text, Text], Distinct]


class ReportSettings(Section):
    language: Literal["en", "fr"] = "en"
    layout: File | None = None
    byline: Text | None = None
    regions: Names = Field(default_factory=dict)  # each region's full name, in the order to show
    french: Names = Field(default_factory=dict)  # the config's own names and words, translated
