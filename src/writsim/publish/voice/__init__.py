"""A config's names and figures, in English or French: the words of the report and its charts."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from writsim.config.schema import Config
from writsim.names import name_key
from writsim.pipeline.scenarios import WHAT_IF
from writsim.pipeline.standings import odds_label
from writsim.publish.charts.language import SPACE, Language


@dataclass(frozen=True)
class Voice:
    config: Config
    language: Language

    def say(self, key: str, **values: object) -> str:
        """The phrase at `section.name`, in the config's words. `{Seats}` takes a capital."""
        section, name = key.split(".")
        return str(self._phrases[section][name].format_map(self._words | values))

    def headers(self, *columns: str) -> list[str]:
        return [self.say(f"column.{column}") for column in columns]

    def own(self, text: str) -> str:
        """A name, code or word from the config, in this language where that is known."""
        return self._translations.get(name_key(text), text)

    def joined(self, texts: Iterable[str], word: str = "and") -> str:
        *most, last = texts
        return self.say(f"page.{word}", most=", ".join(most), last=last) if most else last

    def party(self, code: str) -> str:
        party = self.config.parties[code]
        return party.name_fr if self.language.code == "fr" else party.name

    def code(self, code: str) -> str:
        """A party's code, as readers of this language know it."""
        return self.own(code)

    def colour(self, code: str) -> str:
        return self.config.parties[code].colour

    def region(self, name: str) -> str:
        return self.own(self._region_names.get(name_key(name), name))

    def chance(self, probability: float) -> str:
        """Odds in print, by the rule that every label follows."""
        return self.language.label(odds_label(probability, self.config.simulations) or "")

    def count(self, seats: int) -> str:
        """`1 seat` or `12 seats`."""
        return self.say("page.seat" if seats == 1 else "page.seats", n=self.language.number(seats))

    @property
    def name(self) -> str:
        """The forecast's name. A what-if's is made of its forecast's and its own."""
        name, marker, what_if = self.config.name.partition(WHAT_IF)
        if not marker:
            return self.own(name)
        scenario = self.own(what_if.removesuffix(")"))
        return self.say("page.what_if", name=self.own(name), scenario=scenario)

    @property
    def horizon(self) -> str:
        """What the forecast is of, and as of when."""
        day, as_of = self.config.election_date, self.language.date(self.config.as_of)
        if day:
            return self.say("page.election_day", day=self.language.date(day), as_of=as_of)
        return self.say("page.today", as_of=as_of)

    @property
    def credit(self) -> str:
        """The line under a saved chart."""
        byline = self.own(self.config.report.byline or "writsim")
        return f"{SPACE}· ".join([byline, self.name, self.horizon])

    @cached_property
    def _phrases(self) -> dict[str, Any]:
        path = files(__name__) / f"{self.language.code}.toml"
        return tomllib.loads(path.read_text(encoding="utf-8"))

    @cached_property
    def _region_names(self) -> dict[str, str]:
        return _by_key(self.config.report.regions)

    @cached_property
    def _translations(self) -> dict[str, str]:
        given = self.config.report.french if self.language.code == "fr" else {}
        return _by_key(self._phrases["words"]) | _by_key(given)

    @cached_property
    def _words(self) -> dict[str, object]:
        words = {key: self.own(word) for key, word in self.config.words.model_dump().items()}
        capitals = {key.capitalize(): word[0].upper() + word[1:] for key, word in words.items()}
        elided = {  # French: de sièges, d’États
            f"de_{key}": ("d’" if name_key(word)[0] in "aeiou" else "de ") + word
            for key, word in words.items()
        }
        return {**words, **capitals, **elided}


def _by_key(names: Mapping[str, str]) -> dict[str, str]:
    return {name_key(key): name for key, name in names.items()}
