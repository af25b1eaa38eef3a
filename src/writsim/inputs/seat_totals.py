"""Other forecasters' seat totals, to fit the odds to."""

from collections.abc import Sequence

import numpy as np

from writsim.election import Floats, Ints
from writsim.inputs.headers import Layout, find_party, party_lookup
from writsim.inputs.reader import Reader
from writsim.names import name_key, suggestion

LAYOUT = Layout("seat totals", ("party", "seats"), ("forecaster",))


def read_seat_totals(reader: Reader, name: str, parties: Sequence[str]) -> tuple[Ints, Floats]:
    """Each row's place among `parties`, and its seats. A blank is a party left unforecast."""
    table = reader.table(name, LAYOUT)
    lookup = party_lookup({party: [] for party in parties})
    seats, places = table.counts("seats"), np.zeros(len(table), np.intp)
    first_rows: dict[tuple[str, str], int] = {}
    for row, text in enumerate(table.texts("party", required=True)):
        if party := find_party(text, lookup):
            places[row] = parties.index(party)
            first = first_rows.setdefault((name_key(table.cells("forecaster")[row]), party), row)
            if first != row:
                line = table.lines[first]
                table.add(row, f"{party} is repeated from line {line}. Add a forecaster column.")
        elif text:
            table.add(row, f"the odds have no party {text!r}. {suggestion(text, parties)}")
    given = ~np.isnan(seats)
    if not given.any() and not table.bad_rows:
        reader.problems.add(name, "no row has any seats.")
    return places[given], seats[given]
