"""Every key of a config."""

import datetime
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from writsim import limits
from writsim.config.errors import BLOCK, BY_SHAPE, VALUE, ErrorSettings
from writsim.config.fields import (
    Day,
    Distinct,
    File,
    Names,
    Number,
    Section,
    Share,
    Text,
    Whole,
    one_or_more,
    or_just_its_file,
)
from writsim.config.parties import PartySettings
from writsim.config.polls import PollSettings
from writsim.config.projection import REGIONAL_PULL, Predictors, SpecialCases, Transfers
from writsim.config.publishing import Scenario
from writsim.config.report import ReportSettings
from writsim.config.systems import ListSeatSettings, OddsSettings, Words
from writsim.election import Flags, Floats, Parties
from writsim.inputs.headers import find_party, party_lookup
from writsim.names import code_key

VotesByRegion = Annotated[dict[Text, Annotated[dict[Text, Share | None], Distinct]], Distinct]
VoteSettings = Annotated[Annotated[File, VALUE] | Annotated[VotesByRegion, BLOCK], BY_SHAPE]


class Config(Section):
    name: Text = "Election"
    include: Annotated[list[File], one_or_more(File)] = Field(default_factory=list)
    parties: PartySettings

    ridings: File | None = None
    odds: Annotated[OddsSettings, or_just_its_file(OddsSettings)] | None = None
    baseline: File | None = None
    votes: VoteSettings | None = None
    polls: Annotated[PollSettings, or_just_its_file(PollSettings)] | None = None
    swing: Literal["angular", "blend", "uniform", "proportional"] = "angular"
    regional_pull: Annotated[Number, Field(ge=-1, le=1)] = REGIONAL_PULL
    predictors: Predictors = Field(default_factory=dict)
    candidates: File | None = None
    adjustments: File | None = None
    special_cases: SpecialCases = Field(default_factory=SpecialCases)
    transfers: Transfers = Field(default_factory=dict)
    renamed: dict[Text, Text] = Field(default_factory=dict)
    subregions: Annotated[dict[Text, Names], Distinct] = Field(default_factory=dict)
    only: Names | None = None
    date_order: Literal["day-first", "month-first", "year-first"] | None = None
    as_of: Day = Field(default_factory=datetime.date.today)
    election_date: Day | None = None

    errors: ErrorSettings = Field(default_factory=ErrorSettings)
    list_seats: ListSeatSettings | None = None
    apportionment: File | None = None
    simulations: Annotated[Whole, Field(ge=1, le=limits.SIMULATIONS)] = 5000
    seed: Whole = 0

    coalitions: dict[Text, Names] = Field(default_factory=dict)
    scenarios: Annotated[dict[Text, Scenario], Distinct] = Field(default_factory=dict)
    words: Words = Field(default_factory=Words)
    report: ReportSettings = Field(default_factory=ReportSettings)
    output: File | None = None

    @cached_property
    def party_axis(self) -> Parties:
        """The parties in the order that every array uses."""
        codes = tuple(sorted(self.parties, key=code_key))
        return Parties(codes, np.array([self.parties[code].pooled for code in codes]))

    @cached_property
    def independents(self) -> Flags:
        return np.array([self.parties[code].independent for code in self.party_axis.codes])

    @cached_property
    def organised(self) -> Flags:
        """(party,) those that are one party, and not independents or a pool of others."""
        return ~(self.independents | self.party_axis.pooled)

    @property
    def horizon(self) -> str:
        """What a forecast is of."""
        if self.election_date:
            return f"forecast for election day, {self.election_date}"
        return "if held today"

    def parties_without(self, shares: Floats) -> list[str]:
        """The organised parties whose column of (row, party) shares is all blank."""
        blank = np.isnan(shares).all(axis=0) & self.organised
        return [self.party_axis.codes[party] for party in np.flatnonzero(blank)]

    @cached_property
    def party_names(self) -> dict[str, list[str]]:
        return {code: [party.name, party.name_fr] for code, party in self.parties.items()}

    @property
    def sizes(self) -> dict[str, float]:
        """Every setting that scales a step of the projection, by dotted key."""
        cases = self.special_cases.model_dump(exclude={"by_election_error"})
        sizes = {f"special_cases.{kind}": size for kind, size in cases.items()}
        for name, predictor in self.predictors.items():
            key, value = f"predictors.{name}.coefficient", predictor.coefficient
            if isinstance(value, dict):
                sizes |= {f"{key}.{group}": size for group, size in value.items()}
            elif value is not None:
                sizes[key] = value
        return sizes | {"regional_pull": self.regional_pull}

    @cached_property
    def _lookup(self) -> dict[str, str]:
        return party_lookup(self.party_names)

    def party_index(self, text: str) -> int | None:
        """The place on the party axis of a code or name, however it is written."""
        code = find_party(text, self._lookup)
        return None if code is None else self.party_axis.codes.index(code)
