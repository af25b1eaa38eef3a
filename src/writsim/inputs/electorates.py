"""Stated chances of winning electorates, for a house that list seats top up."""

from collections.abc import Mapping, Sequence

import numpy as np

from writsim.election import Floats, Parties, Ridings
from writsim.inputs import cells
from writsim.inputs.checks import known_parties
from writsim.inputs.headers import Layout
from writsim.inputs.reader import Reader
from writsim.inputs.runners import group_runners, refuse_repeated_runners

LAYOUT = Layout("electorates", ("riding_id|riding", "party", "probability"))


def read_electorates(
    reader: Reader, name: str, parties: Parties, party_names: Mapping[str, Sequence[str]]
) -> tuple[Ridings, Floats]:
    """The electorates and their (riding, party) chances, which may total less than 1."""
    table = reader.table(name, LAYOUT)
    ridings, places = group_runners(table)
    stated = table.parse("probability", cells.probability, "a probability such as 0.8 or 80%")
    for row in set(np.flatnonzero(np.isnan(stated)).tolist()) - table.bad_rows:
        table.add(row, "probability is blank. Give one such as 0.8 or 80%, or delete the row.")
    chances = np.full((len(ridings), len(parties.codes)), np.nan)
    codes = known_parties(table, party_names)
    refuse_repeated_runners(table, places, codes)
    for row in np.flatnonzero(codes != "").tolist():
        if parties.pooled[column := parties.codes.index(code := codes[row])]:
            table.add(row, f"{code} is pooled, and never wins. Give the candidate's own party.")
        chances[places[row], column] = np.fmax(chances[places[row], column], stated[row])
    totals = np.nansum(chances, axis=1).round(9)
    for riding in np.flatnonzero(totals > 1):
        table.add(
            np.argmax(places == riding),
            f"the chances in {ridings.names[riding]} total {totals[riding]:g}, which is over 1. "
            "Lower them.",
        )
    return ridings, chances
