"""Settings for what-ifs."""

from writsim.config.fields import Points, Text

Scenario = dict[Text, dict[Text, Points]]
