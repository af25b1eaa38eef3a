"""The table that `allocate` reads: each party's votes, and the electorates that it won."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Flags, Floats, Ints, Texts
from writsim.inputs import cells
from writsim.inputs.checks import refuse_repeats
from writsim.inputs.headers import INDEPENDENT, OTHERS, Layout
from writsim.inputs.reader import Reader
from writsim.inputs.slips import note_unread
from writsim.inputs.table import Table
from writsim.names import listing, name_key

MOST_PARTIES = 1000
LAYOUT = Layout("parties", ("party", "votes|share"), ("electorates",), MOST_PARTIES)
NO_LIST = (*OTHERS, "otherparties", *INDEPENDENT)
NOT_PARTIES = ("total", "totals", "totalvalidvotes", "validvotes", "informal", "informalvotes")


@dataclass(frozen=True)
class PartyVotes:
    parties: Texts
    shares: Floats  # points of the valid vote
    electorates: Ints
    has_list: Flags


def read_party_votes(reader: Reader, name: str) -> PartyVotes:
    """Problems go to the reader, and the values are only good if there were none."""
    table = reader.table(name, LAYOUT)
    parties = table.texts("party", required=True)
    keys = [name_key(party) for party in parties]
    alone = [key in INDEPENDENT for key in keys]
    refuse_repeats(table, keys, np.where(alone, "", parties))
    for row, key in enumerate(keys):
        if key in NOT_PARTIES:
            table.add(row, f"{parties[row]!r} is not a party. Delete the row.")
    electorates = np.nan_to_num(table.counts("electorates"))
    for row in np.flatnonzero(electorates % 1 != 0).tolist():
        table.add(row, f"electorates is {electorates[row]:g}. Give a whole number.")
    note_unread(table, ["electorates"], table.others)
    has_list = np.array([key not in NO_LIST for key in keys])
    shares = _shares(table, ~has_list)
    if (grouped := ~has_list & (shares > 0)).any():
        reader.problems.notes.append(
            f"Votes for {listing(parties[grouped])} count toward the total, but win no list seat."
        )
    if not table.bad_rows and not (shares[has_list] > 0).any():
        reader.problems.add(name, "no party has any votes.")
    return PartyVotes(parties, shares, electorates.clip(0, 1e9).astype(np.int64), has_list)


def _shares(table: Table, may_be_blank: Flags) -> Floats:
    """Points of the vote, from counts or from shares. Shares may leave out small parties."""
    column = "votes" if "votes" in table else "share"
    texts = table.cells(column)
    plain = np.nan_to_num([cells.number(text) or 0 for text in texts])
    marks = cells.thousands_marks(texts)
    grouped = any(mark in text for mark in marks for text in texts)  # 45,500 is not 45.5
    decimals = plain.sum() <= 103 and (plain % 1).any() and not grouped
    as_shares = bool(column == "share" or any("%" in text for text in texts) or decimals)
    votes = table.numbers(column) if as_shares else table.counts(column)
    for row in np.flatnonzero(np.isnan(votes) & ~may_be_blank):
        if row not in table.bad_rows:
            table.add(row, f"{column} is blank. Fill it in, with 0 for an independent.")
    for row in np.flatnonzero((votes < 0) & as_shares):
        table.add(row, f"{column} is {texts[row]}, which cannot be negative.")
    votes = np.nan_to_num(votes).clip(0)
    total = whole = max(float(votes.sum()), 1e-300)
    if as_shares:
        whole = max(total, 1 if total <= 1.03 else 100)
        if total > 103:
            table.problems.add(table.name, f"shares total {total:g}, which is over 100.")
        elif total < 0.99 * whole:
            table.problems.notes.append(
                f"The shares in {table.name} total {100 * total / whole:.1f}%. The rest counts as "
                "votes for parties that win no seat."
            )
    return 100 * votes / whole
