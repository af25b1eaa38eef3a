"""The `polls.trend` block."""

from writsim.config.fields import Section


class TrendSettings(Section):
    pass
