"""A forecast with the words to tell it in: what every section of the report is written from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from writsim.names import name_key
from writsim.pipeline.forecast import Forecast
from writsim.publish.charts.tile_map import party_letters
from writsim.publish.records import Row, records
from writsim.publish.voice import Voice


@dataclass(frozen=True)
class Story(Voice):
    forecast: Forecast

    def rows(self, table: str) -> list[Row]:
        """A table's rows, or none where the run lacks it."""
        return records(self.forecast[table]) if table in self.forecast.tables else []

    @cached_property
    def standing(self) -> list[Row]:
        """The seats table without pooled parties, largest first."""
        rows = [row for row in self.rows("seats") if not self.config.parties[row["party"]].pooled]
        return sorted(rows, key=lambda row: (-row["projection"], -row["mean"]))

    @cached_property
    def letters(self) -> dict[str, str]:
        """Each party's mark on the map. The config's order keeps them the same every night."""
        codes = [code for code, party in self.config.parties.items() if not party.pooled]
        return dict(zip(codes, party_letters([self.party(code) for code in codes]), strict=True))

    @cached_property
    def regions(self) -> list[str]:
        """The map's regions: first those that the config names, in its order."""
        places = {key: place for place, key in enumerate(self._region_names)}
        names = self.forecast.model.ridings.region_names
        return sorted(names, key=lambda name: places.get(name_key(name), len(places)))

    @property
    def is_preview(self) -> bool:
        """By-elections, or a single race, decide no house: nobody wins a majority."""
        return bool(self.config.only) or self.house == 1

    @cached_property
    def has_ridings(self) -> bool:
        """List seats with no ridings run as one race that is worth no seat."""
        return bool(self.forecast.model.ridings.seats.any())

    @property
    def has_regions(self) -> bool:
        """Where most regions are one riding, as states are, they add nothing to the ridings."""
        return 1 < len(self.regions) <= len(self.forecast.model.ridings) / 2

    @cached_property
    def has_weighted_ridings(self) -> bool:
        return bool((self.forecast.model.ridings.seats > 1).any())

    @cached_property
    def house(self) -> int:
        """Seats in all. With list seats, in the Seat Projection."""
        model = self.forecast.model
        seats = self.forecast.seats["projection"] if model.party_list else model.ridings.seats
        return int(np.sum(seats))

    @property
    def majority(self) -> int:
        return self.house // 2 + 1
