"""The candidates table: who is on the ballot."""

from collections.abc import Mapping, Sequence

import numpy as np

from writsim.ballot import Ballot
from writsim.election import Parties
from writsim.inputs.headers import Layout
from writsim.inputs.joins import UNKNOWN, RidingIndex
from writsim.inputs.reader import Reader
from writsim.inputs.results import UNLISTED, others_column, party_columns
from writsim.names import listing

LAYOUT = Layout("candidates", ("riding_id|riding", "party"), ("candidate", "incumbent"))


def read_candidates(
    reader: Reader,
    name: str,
    index: RidingIndex,
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
) -> Ballot:
    table = reader.table(name, LAYOUT)
    places = index.rows(table)
    listed = party_columns(table.texts("party", required=True), parties, party_names)
    columns = np.where(listed == UNLISTED, others_column(parties, listed), listed)
    names, flags = table.cells("candidate"), table.flags("incumbent")

    shape = len(index.ridings), len(parties.codes)
    runs, incumbents = np.zeros(shape, bool), np.zeros(shape, bool)
    candidates: dict[tuple[int, int], list[str]] = {}
    for row in np.flatnonzero((places != UNKNOWN) & (columns != UNLISTED)).tolist():
        cell = int(places[row]), int(columns[row])
        runs[cell] = True
        incumbents[cell] |= flags[row] == 1
        if names[row]:
            candidates.setdefault(cell, []).append(names[row])
    empty = ~runs[:, ~parties.pooled].any(axis=1)
    if empty.any() and not table.bad_rows:
        reader.problems.add(
            name,
            f"no candidate who can win in {listing(index.ridings.names[empty])}. A party with no "
            "row does not run, so list every riding's candidates.",
        )
    return Ballot(runs, candidates, None if np.isnan(flags).all() else incumbents)
