"""Which header is which column."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from writsim import limits
from writsim.names import code_key, name_key

# Everyday names for each column, best first. Case, accents, spaces and punctuation do not count.
EVERYDAY_NAMES = {
    "riding": "riding name|riding|district name|constituency name|electoral district name"
    "|nom de la circonscription|nom de circonscription|nom circonscription|ed name|seat name"
    "|district|constituency|electoral district|circonscription|electorate|division|comté|name|nom"
    "|state|unit",
    "riding_id": "riding id|id|riding number|riding no|riding #|riding code|district id"
    "|district number|district no|district #|district code|constituency id|constituency code"
    "|electoral district number|numéro de la circonscription|numéro de circonscription"
    "|numéro circonscription|no circonscription|code circonscription|fed num|ed code|ed number"
    "|ons id|numéro|number|code|no|#|riding|district|circonscription",
    "region": "region|region name|region code|province|prov|province/territory|area|geography",
    "seats": "seats|electoral votes|ev|sièges|number of seats|seat count",
    "turnout": "turnout|total votes|valid votes|votes cast|voters|participation",
    "party": "party|party code|parti|party name|political party|parti politique"
    "|political affiliation|affiliation|party affiliation|appartenance politique",
    "votes": "votes|vote count|votes obtained|voix|votes obtenus|nombre de votes|vote"
    "|votes received|number of votes|nombre de voix|candidate votes"
    "|party votes|party vote|list votes",
    "candidate": "candidate|candidate name|candidat|candidat(e)|nom du candidat",
    "incumbent": "incumbent|is incumbent|incumbency|sitting|sortant|député sortant",
    "pollster": "pollster|firm|polling firm|company|sondeur|firme|maison de sondage",
    "start": "start|start date|from|field start|first day|first day of polling"
    "|fieldwork start|start of fieldwork|début|date de début",
    "end": "end|end date|to|field end|last day|last date of polling|last day of polling"
    "|fieldwork end|end of fieldwork|fin|date de fin|dernier jour du sondage",
    "date": "date|poll date|field date|date conducted|date du sondage|effective date",
    "sample_size": "sample size|sample|n|respondents|échantillon|taille de l'échantillon"
    "|sample size (n)|sample (n)|n=|interviews|répondants",
    "undecided": "undecided|undecideds|und|don't know|dk|indécis",
    "share": "share|vote share|projected share",
    "probability": "probability|win probability|prob|probabilité",
    "odds": "odds|price|cote",
    "electorates": "electorates|electorate seats|electorates won|constituency seats|direct seats",
    "won": "won|winner|elected|élu",
    "forecaster": "forecaster|forecast|source|model",
    "kind": "kind|type|case|adjustment",
    "points": "points|pts|size|amount|effect",
    "from_party": "from party|from|former party|taken from",
    "col": "col|column|x|colonne",
    "row": "row|y|ligne|rangée",
    "note": "note|notes|reason|comment|raison",
}
_VOTES = re.compile(r"(?i)(?<![a-z])(votes?|voix)(?![a-z])")
INDEPENDENT = ("ind", "independent", "independents", "independant", "independants")
OTHERS = ("other", "others", "oth", "autre", "autres")


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table. `a|b` among the required ones means either."""

    kind: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    most_rows: int = limits.TABLE_LINES
    may_be_empty: bool = False
    party_counts: bool = False  # party columns hold votes, and may have a percentage beside them
    fewest_known: int = 2  # columns in a header, so that a title reading `Riding` is not one

    @property
    def columns(self) -> list[str]:
        names = [name for entry in self.required + self.optional for name in entry.split("|")]
        # `District` is a name unless a better name is there, so names are matched before ids.
        return sorted(names, key=lambda name: name == "riding_id")


@dataclass(frozen=True)
class Header:
    cells: Sequence[str]
    columns: dict[str, list[int]]  # more than one position is a repeat
    parties: dict[str, list[int]]
    missing: list[str]

    @property
    def score(self) -> tuple[bool, int]:
        return not self.missing, len(self.columns) + len(self.parties)


def party_lookup(names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """A map from each party's code and names to its code. A name that two share is left out."""
    claims: dict[str, set[str]] = {}
    for code, spellings in names.items():
        for spelling in (code, *spellings):
            claims.setdefault(name_key(spelling), set()).add(code)
    lookup = {key: codes.pop() for key, codes in claims.items() if len(codes) == 1}
    return lookup | {code_key(code): code for code in names}


def find_party(text: str, lookup: Mapping[str, str]) -> str | None:
    return lookup.get(code_key(text)) or lookup.get(name_key(text))


def match_header(cells: Sequence[str], layout: Layout, lookup: Mapping[str, str]) -> Header:
    parties: dict[str, list[int]] = {}
    free: dict[str, list[int]] = {}
    for position, cell in enumerate(cells):
        bare = _VOTES.sub("", cell) if layout.party_counts else cell
        if code := find_party(cell, lookup) or find_party(bare.replace("%", ""), lookup):
            parties.setdefault(code, []).append(position)
        else:
            free.setdefault(name_key(cell.replace("%", "").replace("?", "")), []).append(position)
    for code, positions in parties.items() if layout.party_counts else ():
        parties[code] = [at for at in positions if "%" not in cells[at]] or positions
    columns = {}
    for column in layout.columns:
        names = [name_key(name) for name in EVERYDAY_NAMES.get(column, column).split("|")]
        if found := next((name for name in names if name in free), None):
            columns[column] = free.pop(found)
    missing = [entry for entry in layout.required if not columns.keys() & entry.split("|")]
    return Header(cells, columns, parties, missing)
