"""The adjustments table: a row for each special case."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np

from writsim.ballot import KINDS, LOSSES, ByElection, Case
from writsim.election import Floats, Parties
from writsim.inputs import cells
from writsim.inputs.headers import Layout
from writsim.inputs.joins import UNKNOWN, RidingIndex
from writsim.inputs.reader import Reader
from writsim.inputs.results import UNLISTED, party_columns
from writsim.inputs.slips import check_columns, note_unread, party_like_columns
from writsim.inputs.table import Table
from writsim.names import name_key, suggestion

LAYOUT = Layout(
    "adjustments",
    ("riding_id|riding", "kind"),
    ("party", "points", "from_party", "date", "note"),
    may_be_empty=True,
)
BY_ELECTION, REGION_THEN = "by_election", "region_then"
_SYNONYMS = {
    "absent": "withdrawn",
    "manual": "shift",
    "sitting": "incumbent",
    "retiring incumbent": "retiring",
    "star candidate": "star",
}


def read_adjustments(
    reader: Reader,
    name: str,
    index: RidingIndex,
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
    as_of: datetime.date,
    date_order: str | None,
) -> tuple[list[Case], list[ByElection]]:
    """The cases and by-elections known by `as_of`, in an order that the file's does not affect."""
    table = reader.table(name, LAYOUT, party_names)
    if not len(table):
        return [], []
    known = [*(kind for kind in KINDS if kind != "personal_vote"), BY_ELECTION, REGION_THEN]
    spellings = {name_key(text): kind for text, kind in ({k: k for k in known} | _SYNONYMS).items()}
    kinds = [spellings.get(name_key(text), "") for text in table.cells("kind")]
    places, points = index.rows(table), table.numbers("points")
    days = table.dates(["date"], date_order)["date"]
    gains, losses = (_parties(table, key, parties, party_names) for key in ("party", "from_party"))
    shares, notes = table.shares(parties.codes), table.cells("note")
    if BY_ELECTION in kinds:
        check_columns(table, parties, party_like_columns(table))
    _check_points_are_read(table, kinds)
    note_unread(table, ["date", "from_party"], table.others)

    dated: list[tuple[datetime.date, Case]] = []
    votes: dict[tuple[int, datetime.date], dict[str, tuple[int, Floats]]] = {}
    seen: dict[object, int] = {}
    for row, kind in enumerate(kinds):
        first = seen.setdefault((places[row], kind, gains[row], str(days[row])), row)
        if not kind:
            text = table.cells("kind")[row]
            table.add(row, f"unknown kind {text!r}. {suggestion(text, known)}")
        elif first != row and kind != "shift" and places[row] != UNKNOWN:
            table.add(row, f"this case is repeated from line {table.lines[first]}. Keep one.")
        elif kind in (BY_ELECTION, REGION_THEN):
            _check_vote(table, row, shares[row], dated=not np.isnat(days[row]))
        else:
            _check_case(table, row, kind, gains[row], points[row], parties)
        if row in table.bad_rows or places[row] == UNKNOWN or days[row] > np.datetime64(as_of):
            continue
        if kind in (BY_ELECTION, REGION_THEN):
            votes.setdefault((int(places[row]), days[row].item()), {})[kind] = row, shares[row]
        else:
            size = None if np.isnan(points[row]) else float(points[row])
            source = None if losses[row] == UNLISTED else losses[row]
            case = Case(kind, int(places[row]), gains[row], source, size, notes[row])
            undated = datetime.date.max if kind == "withdrawn" else datetime.date.min
            dated.append((days[row].item() or undated, case))
    by_elections = []
    for (place, day), rows in sorted(votes.items()):
        then = rows.get(REGION_THEN)
        if BY_ELECTION in rows:
            row, result = rows[BY_ELECTION]
            where = f"{name}, line {table.lines[row]}"
            region = None if then is None else then[1]
            by_elections.append(ByElection(place, day, result, region, notes[row], where))
        elif then:
            table.add(then[0], f"no {BY_ELECTION} row has this riding and date.")
    return sorted(_in_force(dated), key=repr), by_elections


def _in_force(dated: list[tuple[datetime.date, Case]]) -> list[Case]:
    """Shifts add up. Any other case replaces an earlier one of its kind for the same party."""
    latest: dict[tuple[str, int, int], Case] = {}
    for _, case in sorted(dated, key=lambda entry: (entry[0], entry[1].kind)):
        if case.kind == "independent":
            latest.pop(("withdrawn", case.riding, case.party), None)
        if case.kind != "shift":
            latest[case.kind, case.riding, case.party] = case
    return [*latest.values(), *(case for _, case in dated if case.kind == "shift")]


def _check_points_are_read(table: Table, kinds: Sequence[str]) -> None:
    """Sizes under another header would give way to the defaults."""
    rows = [row for row, kind in enumerate(kinds) if kind not in (BY_ELECTION, REGION_THEN)]
    for header, column in table.others.items() if "points" not in table else ():
        if any(0 < abs(cells.number(column[row]) or 0) <= 100 for row in rows):
            table.problems.add(
                table.name,
                f"the column {header!r} holds numbers, and there is no `points` column. If these "
                "are the points, head it so. If not, add an empty `points` column.",
            )


def _parties(
    table: Table, column: str, parties: Parties, names: Mapping[str, Sequence[str]]
) -> list[int]:
    written = table.texts(column)
    places = party_columns(written, parties, names)
    for row in np.flatnonzero((places == UNLISTED) & (written != "")).tolist():
        hint = suggestion(written[row], parties.codes)
        table.add(row, f"{column} {written[row]!r} is not in the config's `parties`. {hint}")
    return [int(place) for place in places]


def _check_case(
    table: Table, row: int, kind: str, party: int, points: float, parties: Parties
) -> None:
    if not table.cells("party")[row]:
        table.add(row, f"a {kind} row needs a party.")
    elif kind == "independent" and party != UNLISTED and parties.pooled[party]:
        table.add(row, "a pooled party never wins. Add an unpooled one, such as IND, to `parties`.")
    if kind == "shift" and np.isnan(points) and row not in table.bad_rows:
        table.add(row, "a shift needs its points, such as +3 or -2.")
    elif kind == "withdrawn" and not np.isnan(points):
        table.add(row, "a withdrawn candidate loses every vote. Leave points blank.")
    elif abs(points) > 100 or (points < 0 and kind == "independent"):
        table.add(row, f"points is {points:g}, which no share can move by.")
    elif points > 0 and kind in LOSSES:
        table.add(row, f"points is what the party gains. For a loss, write -{points:g}.")


def _check_vote(table: Table, row: int, shares: Floats, *, dated: bool) -> None:
    if not dated and row not in table.bad_rows:
        table.add(row, "a by-election needs its date.")
    if not 50 <= (total := np.nansum(shares)) <= 103:
        table.add(
            row, f"shares total {total:g}, not 50 to 103. Give the vote in a column for each party."
        )
