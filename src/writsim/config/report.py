"""The `report` block."""

from typing import Literal

from writsim.config.fields import File, Section


class ReportSettings(Section):
    language: Literal["en", "fr"] = "en"
    layout: File | None = None
