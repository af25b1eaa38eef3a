"""Élections Québec's JSON of results."""

import math
import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from writsim.inputs.agencies.count import Candidate
from writsim.inputs.agencies.party_codes import INDEPENDENT, initials, unique_codes
from writsim.inputs.grid import clean
from writsim.names import listing, name_key
from writsim.problems import InputError, Problems

FORMAT = "Élections Québec's results"
REGION = "QC"
NO_PARTY = 0
# By how each name starts, since parties add their leader's name and two abbreviate to P.C.Q.
_CODES = {
    "Coalition avenir Québec": "CAQ",
    "Parti libéral du Québec": "PLQ",
    "Parti québécois": "PQ",
    "Québec solidaire": "QS",
    "Parti conservateur du Québec": "PCQ",
    "Parti vert du Québec": "PVQ",
    "Parti canadien du Québec": "CPQ",
}

_Text = Annotated[str, AfterValidator(clean)]


class _Party(BaseModel):
    number: int = Field(alias="numeroPartiPolitique")
    name: _Text = Field(alias="nomPartiPolitique")


class _Candidate(BaseModel):
    surname: _Text = Field(alias="nom")
    given: _Text = Field(alias="prenom")
    party: int = Field(alias="numeroPartiPolitique")
    abbreviation: _Text = Field(alias="abreviationPartiPolitique")
    votes: int = Field(alias="nbVoteTotal", ge=0, le=10**12)
    share: float = Field(alias="tauxVote", default=math.nan)


class _Riding(BaseModel):
    number: int = Field(alias="numeroCirconscription", ge=0, le=10**9)
    name: _Text = Field(alias="nomCirconscription", min_length=1)
    final: bool = Field(alias="isResultatsFinaux", default=True)
    candidates: list[_Candidate] = Field(alias="candidats", min_length=1)


class _Totals(BaseModel):
    parties: list[_Party] = Field(alias="partisPolitiques")
    ridings: int = Field(alias="nbCirconscription", default=0)


class _Election(BaseModel):
    totals: _Totals = Field(alias="statistiques")
    ridings: list[_Riding] = Field(alias="circonscriptions")


def candidates(text: str, name: str, problems: Problems) -> list[Candidate]:
    election = _parse(text, name)
    if early := [riding.name for riding in election.ridings if not riding.final]:
        problems.warnings.append(f"{name}: results are only preliminary in {listing(early)}.")
    if len(election.ridings) < election.totals.ridings:
        problems.warnings.append(
            f"{name}: holds {len(election.ridings)} of {election.totals.ridings} ridings."
        )
    short = {c.party: c.abbreviation for riding in election.ridings for c in riding.candidates}
    names = short | {party.number: party.name for party in election.totals.parties}
    codes = _party_codes(short, names)
    return [
        Candidate(
            str(riding.number),
            riding.name,
            REGION,
            None,
            codes[entry.party],
            f"{entry.given} {entry.surname}".strip(),
            entry.votes,
            None,
            names[entry.party],
            f"{name}, circonscriptions.{place}.candidats.{row}",
            entry.share,
        )
        for place, riding in enumerate(election.ridings)
        for row, entry in enumerate(riding.candidates)
    ]


def _parse(text: str, name: str) -> _Election:
    try:
        return _Election.model_validate_json(text)
    except ValidationError as failure:
        raise InputError(
            *(
                f"{', '.join(filter(None, [name, '.'.join(map(str, error['loc']))]))}: "
                f"{error['msg']}. It should be {FORMAT}, as published."
                for error in failure.errors()
            )
        ) from None


def _party_codes(abbreviations: dict[int, str], names: dict[int, str]) -> dict[int, str]:
    codes, wanted = {NO_PARTY: INDEPENDENT}, {}
    for number in sorted(abbreviations.keys() - {NO_PARTY}):
        name = name_key(names[number])
        known = next((c for start, c in _CODES.items() if name.startswith(name_key(start))), None)
        if known and known not in codes.values():
            codes[number] = known
        else:
            letters = name_key(re.split("[-/]", abbreviations[number])[0]).upper()
            wanted[str(number)] = letters if letters.isalnum() else initials(names[number])
    return codes | {int(n): code for n, code in unique_codes(wanted, _CODES.values()).items()}
