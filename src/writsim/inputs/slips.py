"""Labels and headers that match no party, where a party that should be there is missing.

Unlisted parties count as others, so a mistyped one would lose its votes without a word.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from writsim.election import Flags, Ints, Parties
from writsim.inputs import cells
from writsim.inputs.headers import INDEPENDENT, OTHERS
from writsim.inputs.table import Table
from writsim.names import listing, name_key

LARGE_SHARE = 15.0
SIZEABLE_COLUMN = 5.0  # points
NOT_A_PARTY = re.compile(
    r"(?i)(?<![a-z])(moe|margin|marge|lead|error|rating|grade|weight|days|id|track|week|month"
    r"|wave|vague|year|number)|#"
)
UNDECIDED = re.compile(
    r"(?i)undecided|unsure|not sure|(don\W?t|do not) know|dk\b|ind[eé]cis|nsp\b|ne sai[st] pas"
)
_NO_CHOICE = re.compile(
    UNDECIDED.pattern + r"|refus|(would|will|won)\W?(n\W?t|not|t) vote|not voting|abstention"
)


def check_labels(
    table: Table,
    rows: Iterable[int],
    places: Ints,
    expected: Flags,
    present: Flags,
    parties: Parties,
    names: Mapping[str, Sequence[str]],
) -> None:
    """Question the unlisted `rows` in ridings that lack an `expected` party, by (riding, party).

    A label that ever runs against that party is another party. One that never does is refused if
    it starts like that party's code or name, or stands in for it everywhere.
    """
    by_label: dict[str, list[int]] = {}
    for row in rows:
        by_label.setdefault(table.cells("party")[row], []).append(row)
    named = [name_key(code) not in INDEPENDENT for code in parties.codes]
    missing, doubts = expected & ~present & ~parties.pooled & named, []
    for label, own in by_label.items():
        suspects = missing[places[own]].any(axis=0) & ~present[places[own]].any(axis=0)
        for party in (
            np.flatnonzero(suspects) if name_key(label) not in OTHERS + INDEPENDENT else ()
        ):
            code, gaps = parties.codes[party], missing[:, party].sum()
            initials = {name_key(name)[:1] for name in (code, *names.get(code, ()))}
            if name_key(label)[:1] in initials or 1 < gaps == missing[places[own], party].sum():
                table.add(
                    own[0],
                    f"{label!r} is not a listed party, and runs only where {code} does not. "
                    f"Write {code}, or OTH if it is another party.",
                )
            else:
                doubts.append(f"{label} for {code} (line {table.lines[own[0]]})")
    if doubts:
        table.problems.warnings.append(
            f"{table.name} has an unlisted party where a large one is missing. It counts as "
            f"others, so check that it is no slip: {listing(doubts, most=4)}."
        )


def no_choice_columns(table: Table) -> list[str]:
    """Other columns that count the undecided, or those who refuse or would not vote."""
    return sorted(filter(_NO_CHOICE.match, table.number_columns()))


def party_like_columns(table: Table) -> list[str]:
    """Other columns that hold unlisted parties' shares, since they fit in what the rows leave."""
    known = [*table.parties, "undecided", *no_choice_columns(table)]
    totals = np.nansum([table.numbers(key) for key in known], axis=0)
    room, found = (1.02 if totals.max() <= 1.5 and table.parties else 102) - totals, []
    for header in sorted(table.number_columns(but=known)):
        values = np.nan_to_num(np.array([cells.number(c) for c in table.others[header]], float))
        fits = values.min() >= 0 and np.mean((values <= room)[values > 0]) >= 0.9
        if name_key(header) in OTHERS or (fits and not NOT_A_PARTY.search(header)):
            found.append(header)
            room -= values
    return found


def note_unread(table: Table, optional: Iterable[str], unread: Iterable[str]) -> None:
    """Name the columns that were passed over, where one of them may be a column that is missing."""
    missing = [column for column in optional if column not in table]
    if missing and (headers := [header for header in unread if header]):
        table.problems.notes.append(
            f"{table.name} has no {' or '.join(missing)} column. Not read: {listing(headers)}."
        )


def check_columns(table: Table, parties: Parties, unlisted: Iterable[str]) -> None:
    """Refuse a sizeable unlisted column beside a listed party that has none."""
    absent = [
        code
        for code, pooled in zip(parties.codes, parties.pooled, strict=True)
        if not (pooled or code in table.parties or name_key(code) in INDEPENDENT)
    ]
    headers = [header for header in unlisted if name_key(header) not in OTHERS]
    if absent and headers:
        shares = table.shares([*table.parties, *headers])[:, len(table.parties) :]
        sizes = [np.median(column[column > 0]) for column in shares.T]
        if large := [h for h, size in zip(headers, sizes, strict=True) if size >= SIZEABLE_COLUMN]:
            table.problems.add(
                table.name,
                f"the column {listing(large)} matches no party, and {listing(absent)} has no "
                "column. Head it with its party's code or name, add it to `parties`, or give "
                f"{absent[0]} an empty column.",
            )
