"""The candidates table: who is on the ballot."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from writsim.ballot import Ballot
from writsim.election import Floats, Parties
from writsim.inputs.headers import Layout
from writsim.inputs.joins import UNKNOWN, RidingIndex
from writsim.inputs.reader import Reader
from writsim.inputs.results import UNLISTED, find_candidates, others_column, party_columns
from writsim.inputs.slips import LARGE_SHARE, check_labels, note_unread
from writsim.names import listing, name_key

LAYOUT = Layout("candidates", ("riding_id|riding", "party"), ("candidate", "incumbent"))
NO_NAME = ("", "-", "?", "tbd", "tba", "tbc", "na", "unknown", "vacant", "avenir", "adeterminer")


def read_candidates(
    reader: Reader,
    name: str,
    index: RidingIndex,
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
    last: Floats,
    known_others: Collection[str],
) -> Ballot:
    """The baseline's shares (`last`) and its unlisted parties help to catch slips."""
    table = reader.table(name, LAYOUT)
    find_candidates(table)
    note_unread(table, LAYOUT.optional, table.others)
    places = index.rows(table)
    listed = party_columns(table.texts("party", required=True), parties, party_names)
    columns = np.where(listed == UNLISTED, others_column(parties, listed), listed)
    names, flags = table.cells("candidate"), table.flags("incumbent")

    shape = len(index.ridings), len(parties.codes)
    runs, incumbents = np.zeros(shape, bool), np.full(shape, np.nan)
    candidates: dict[tuple[int, int], list[str]] = {}
    for row in np.flatnonzero((places != UNKNOWN) & (columns != UNLISTED)).tolist():
        cell = int(places[row]), int(columns[row])
        runs[cell] = True
        incumbents[cell] = np.fmax(incumbents[cell], flags[row])
        if name_key(names[row]) not in NO_NAME:
            candidates.setdefault(cell, []).append(names[row])
    written, usual = table.cells("party"), set(map(name_key, known_others))
    strangers = np.flatnonzero((listed == UNLISTED) & (places != UNKNOWN)).tolist()
    strangers = [row for row in strangers if name_key(written[row]) not in usual]
    check_labels(table, strangers, places, last >= LARGE_SHARE, runs, parties, party_names)
    empty = ~runs[:, ~parties.pooled].any(axis=1)
    if empty.any() and not table.bad_rows:
        reader.problems.add(
            name,
            f"no candidate who can win in {listing(index.ridings.names[empty])}. A party with no "
            "row does not run, so list every riding's candidates.",
        )
    # Where some are marked as incumbents, a blank means no. Where none is, it means unknown.
    return Ballot(runs, candidates, np.nan_to_num(incumbents) if (flags == 1).any() else incumbents)
