"""A forecast with the words to tell it in: what every section of the report is written from."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from writsim.config.schema import Config
from writsim.election import NATIONAL
from writsim.names import name_key, suggestion
from writsim.pipeline.forecast import Forecast
from writsim.publish.charts.language import Language
from writsim.publish.charts.tile_map import party_letters
from writsim.summary import calls

Row = dict[str, Any]


@dataclass(frozen=True)
class Story:
    forecast: Forecast
    language_code: str

    @property
    def config(self) -> Config:
        return self.forecast.config

    @cached_property
    def language(self) -> Language:
        return Language(self.language_code)

    @cached_property
    def phrases(self) -> dict[str, Any]:
        path = files(__package__) / "text" / f"{self.language_code}.toml"
        return tomllib.loads(path.read_text(encoding="utf-8"))

    def say(self, key: str, **values: object) -> str:
        """The phrase at `section.name`, in the config's words. `{Seats}` takes a capital."""
        section, name = key.split(".")
        return str(self.phrases[section][name].format_map(self._words | values))

    def headers(self, *columns: str) -> list[str]:
        return [self.say(f"column.{column}") for column in columns]

    def own(self, text: str) -> str:
        """A name or word from the config, in the report's language where that is known."""
        return self._translations.get(name_key(text), text)

    def joined(self, texts: Iterable[str], word: str = "and") -> str:
        *most, last = texts
        return self.say(f"page.{word}", most=", ".join(most), last=last) if most else last

    def rows(self, table: str) -> list[Row]:
        """A table's rows, or none where the run lacks it."""
        return rows_of(self.forecast[table]) if table in self.forecast.tables else []

    def party(self, code: str) -> str:
        party = self.config.parties[code]
        return party.name_fr if self.language_code == "fr" else party.name

    def code(self, code: str) -> str:
        """A party's code, as readers of this language know it."""
        return self.own(code)

    def colour(self, code: str) -> str:
        return self.config.parties[code].colour

    def region(self, name: str) -> str:
        return self.own(self._region_names.get(name_key(name), name))

    def chance(self, probability: float) -> str:
        """Odds in print, by the rule that every label follows."""
        simulations = self.config.simulations
        return self.language.label(calls.label(round(probability * simulations), simulations))

    def count(self, seats: int) -> str:
        """`1 seat` or `12 seats`."""
        return self.say("page.seat" if seats == 1 else "page.seats", n=self.language.number(seats))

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

    @cached_property
    def _region_names(self) -> dict[str, str]:
        return _by_key(self.config.report.regions)

    @cached_property
    def _translations(self) -> dict[str, str]:
        given = self.config.report.french if self.language_code == "fr" else {}
        return _by_key(self.phrases["words"]) | _by_key(given)

    @cached_property
    def _words(self) -> dict[str, object]:
        words = {key: self.own(word) for key, word in self.config.words.model_dump().items()}
        capitals = {key.capitalize(): word[0].upper() + word[1:] for key, word in words.items()}
        elided = {  # French: de sièges, d’États
            f"de_{key}": ("d’" if name_key(word)[0] in "aeiou" else "de ") + word
            for key, word in words.items()
        }
        return {**words, **capitals, **elided}


def rows_of(frame: pd.DataFrame) -> list[Row]:
    names = frame.columns.tolist()
    columns = [frame[name].tolist() for name in names]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def unused_names(story: Story) -> list[str]:
    """A warning for each key of `report.regions` and `report.french` that names nothing."""
    config, settings = story.config, story.config.report
    regions = story.forecast.model.ridings.region_names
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
        if name_key(name) not in map(name_key, known) and not story.is_preview
    ]


def _by_key(names: Mapping[str, str]) -> dict[str, str]:
    return {name_key(key): name for key, name in names.items()}
