"""The names that the `report` block gives to regions, and to the config's own words."""

from collections.abc import Sequence

from writsim.config.schema import Config
from writsim.election import NATIONAL
from writsim.names import name_key, suggestion


def region_places(config: Config, regions: Sequence[str]) -> dict[str, int]:
    """Each region's index, by the `name_key` of its name in the tables or in `report.regions`."""
    places = {name_key(region): place for place, region in enumerate(regions)}
    short = {name_key(full): name_key(region) for region, full in config.report.regions.items()}
    return {full: places[key] for full, key in short.items() if key in places} | places


def unused_names(config: Config, regions: Sequence[str]) -> list[str]:
    """A warning for each key of `report.regions` and `report.french` that names nothing."""
    if config.only:  # a preview has lost most of its regions
        return []
    settings = config.report
    texts = [config.name, settings.byline or NATIONAL, *regions, *settings.regions.values()]
    texts += [*config.parties, *config.coalitions, *config.scenarios]
    texts += config.words.model_dump().values()
    return [
        f"report.{key}: nothing in this run is called {name!r}. {suggestion(name, known)}"
        for key, names, known in (
            ("regions", settings.regions, regions),
            ("french", settings.french, texts),
        )
        for name in names
        if name_key(name) not in map(name_key, known)
    ]
