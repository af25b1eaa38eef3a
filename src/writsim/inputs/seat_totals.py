"""Tables of seats by party: other forecasters' totals, and the seats that were won."""

from collections.abc import Mapping, Sequence

import numpy as np

from writsim import limits
from writsim.election import Floats, Ints
from writsim.inputs.checks import known_parties, refuse_repeats, whole_numbers
from writsim.inputs.headers import Layout, find_party, party_lookup
from writsim.inputs.reader import Reader
from writsim.inputs.table import Table
from writsim.names import name_key

LAYOUT = Layout("seat totals", ("party", "seats"), ("forecaster",))


def read_seat_totals(reader: Reader, name: str, parties: Sequence[str]) -> tuple[Ints, Floats]:
    """Each row's place among `parties`, and its seats. A blank is a party left unforecast."""
    table = reader.table(name, LAYOUT)
    seats, codes = table.counts("seats"), known_parties(table, dict.fromkeys(parties, ()))
    keys = zip(map(name_key, table.cells("forecaster")), codes, strict=True)
    refuse_repeats(table, keys, codes, "Add a forecaster column.")
    given = ~np.isnan(seats) & (codes != "")
    if not given.any() and not table.bad_rows:
        reader.problems.add(name, "no row has any seats.")
    return np.array([parties.index(code) for code in codes[given]], np.intp), seats[given]


def seats_won(table: Table, party_names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Seats by party code. A party that `party_names` lacks keeps the table's name for it."""
    lookup, seats = party_lookup(party_names), whole_numbers(table, "seats")
    codes = [find_party(party, lookup) or party for party in table.texts("party", required=True)]
    refuse_repeats(table, codes, codes)
    for row in np.flatnonzero(np.array(seats) > limits.SEATS):
        table.add(row, f"{seats[row]:,} seats is more than the limit of {limits.SEATS:,}.")
    return dict(zip(codes, seats, strict=True))
