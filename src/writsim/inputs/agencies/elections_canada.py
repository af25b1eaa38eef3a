"""Elections Canada's table 12, its results feed, and its transposition of votes to a new map."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from writsim.inputs.agencies.count import Candidate
from writsim.inputs.agencies.federal_parties import english, party_codes, split_candidates
from writsim.inputs.agencies.provinces import PROVINCES, province_named, province_of
from writsim.inputs.agencies.sheet import Format
from writsim.inputs.checks import whole_numbers
from writsim.inputs.table import Table
from writsim.names import listing, name_key

TABLE_12 = Format(
    "Elections Canada's table 12",
    {
        "province": "province$",
        "riding": "electoraldistrict(name|circonscription)",
        "candidate": "candidatecandidat$",
        "votes": "votesobtained",
    },
    {"riding_id": "electoraldistrictnumber", "percent": "percentageofvotes"},
)
FEED = Format(
    "Elections Canada's results feed",
    {
        "riding_id": "electoraldistrictnumber",
        "riding": "electoraldistrictname",
        "stage": "typeofresults",
        "surname": "surname",
        "given": "givenname",
        "party": "politicalaffiliation",
        "votes": "votesobtained",
    },
    {"middle": "middlename", "percent": "%votesobtained"},
    footnotes=True,
)
TRANSPOSITION = Format(
    "Elections Canada's transposition of votes",
    {"riding_id": r"\d{4}fednumber$", "riding": r"\d{4}fedname$", "all": "allvotes$"},
    {},
    footnotes=True,
)
TABLE_11 = Format(
    "Elections Canada's table 11",
    {"riding": "electoraldistrict", "elected": "electedcandidate"},
    {},
)
STAGES = ("preliminary", "validated", "judicially certified")


def table_12(table: Table) -> list[Candidate]:
    cells = table.texts("candidate", required=True).tolist()
    people, inferred = split_candidates(cells)
    for row, (_, party) in enumerate(people):
        if not party and cells[row]:
            table.add(row, f"{cells[row][:60]!r} does not end in a party, such as Liberal/Libéral.")
    if inferred:
        table.problems.warnings.append(
            f"{table.name}: new to writsim: {listing(inferred)}. Check in the table that each "
            "party's name was parted from its candidates' at the right word."
        )
    if "riding_id" not in table:
        table.problems.notes.append("The file has no riding numbers, so names serve as ids.")
    incumbents = [int("**" in cell) for cell in cells]
    return _candidates(table, range(len(table)), people, incumbents)


def feed(table: Table) -> list[Candidate]:
    """The rows of each riding's last stage: a recount over a validation over election night."""
    ids, ranks = table.cells("riding_id"), {name_key(stage): n for n, stage in enumerate(STAGES)}
    stages = [ranks.get(name_key(stage), -1) for stage in table.cells("stage")]
    last: dict[str, int] = {}
    for row, stage in enumerate(stages):
        last[ids[row]] = max(stage, last.get(ids[row], stage))
        if stage < 0:
            cell = table.cells("stage")[row][:60]
            table.add(row, f"the type of results is {cell!r}. Use one of: {listing(STAGES)}.")
    rows = [row for row, stage in enumerate(stages) if stage == last[ids[row]]]
    if early := dict.fromkeys(table.cells("riding")[row] for row in rows if stages[row] == 0):
        table.problems.warnings.append(
            f"{table.name}: results are only preliminary in {listing(early)}."
        )
    names = zip(*map(table.cells, ("given", "middle", "surname")), strict=True)
    people = [
        (" ".join(filter(None, name)), party)
        for name, party in zip(names, table.texts("party", required=True), strict=True)
    ]
    return _candidates(table, rows, people, [None] * len(table))


def transposition(table: Table) -> list[Candidate]:
    """Each party's votes, summed over the pieces of old ridings that make up each new one."""
    headers = {
        header: found[1]
        for header in table.others
        if (found := re.fullmatch(r"(.+?)[ _]votes", header, re.IGNORECASE))
    }
    codes, places = party_codes(headers.values()), _places(table)
    ids = [place[0] for place in places]
    totals: Counter[tuple[str, str]] = Counter()
    for header, party in headers.items():
        for riding, votes in zip(ids, whole_numbers(table, header), strict=True):
            totals[riding, party] += votes
    rows = {riding: row for row, riding in enumerate(ids)}
    stated: Counter[str] = Counter()
    for riding, votes in zip(ids, whole_numbers(table, "all"), strict=True):
        stated[riding] += votes
    table.problems.notes.append("These are notional results, with no candidates or incumbents.")
    return [
        Candidate(
            *places[rows[riding]],
            codes[party],
            "",
            votes,
            None,
            party,
            f"{table.name}, line {table.lines[rows[riding]]}",
            100 * votes / stated[riding] if stated[riding] else math.nan,
        )
        for (riding, party), votes in totals.items()
        if votes
    ]


def _candidates(
    table: Table,
    rows: Sequence[int],
    people: Sequence[tuple[str, str]],
    incumbents: Sequence[int | None],
) -> list[Candidate]:
    places, votes = _places(table), whole_numbers(table, "votes")
    codes, shares = party_codes(party for _, party in people), table.numbers("percent")
    return [
        Candidate(
            *places[row],
            codes[people[row][1]],
            people[row][0],
            votes[row],
            incumbents[row],
            people[row][1],
            f"{table.name}, line {table.lines[row]}",
            shares[row],
        )
        for row in rows
    ]


def _places(table: Table) -> list[tuple[str, str, str, str]]:
    """Each row's riding id, English name, polling region and province."""
    numbered = "riding_id" in table
    cells = table.cells("riding_id" if numbered else "province")
    expected = "a federal riding's number, such as 35001" if numbered else "a province or territory"
    places = []
    for row, name in enumerate(map(english, table.texts("riding", required=True))):
        number = re.sub(r"[.,]0{1,2}$|[ ,.](?=\d{3}\b)", "", cells[row])  # as Excel may format it
        if province := province_of(number) if numbered else province_named(english(cells[row])):
            places.append((number if numbered else name, name, province.region, province.code))
        else:
            places.append((number, name, "", ""))
            table.add(row, f"{cells[row][:60]!r} is not {expected}.")
    present = {place[3] for place in places}
    if absent := [province.code for province in PROVINCES if province.code not in present]:
        table.problems.warnings.append(
            f"{table.name}: no riding in {listing(absent, most=13)}. If this is a general "
            "election, the file is incomplete."
        )
    return places
