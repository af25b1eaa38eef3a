"""The apportionment table: new seat counts, and districts that the baseline lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from writsim import limits
from writsim.election import Floats, Ints, Parties, Ridings
from writsim.inputs.headers import Layout
from writsim.inputs.joins import UNKNOWN, RidingIndex
from writsim.inputs.reader import Reader
from writsim.inputs.ridings import LOWEST_TOTAL, party_shares, riding_ids
from writsim.names import code_key, listing, suggestion

LAYOUT = Layout("apportionment", ("riding_id|riding", "seats"), ("part_of",), limits.RIDINGS)


@dataclass(frozen=True)
class District:
    id: str
    name: str
    seats: int
    part_of: int
    shares: Floats | None  # (party,) at the last election, where they are known


@dataclass(frozen=True)
class Apportionment:
    seats: Ints  # (riding,) of the ridings that were there before
    districts: list[District]


def read_apportionment(
    reader: Reader,
    name: str,
    ridings: Ridings,
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
) -> Apportionment:
    """A riding with no row keeps its seats."""
    table = reader.table(name, LAYOUT, party_names)
    index = RidingIndex(ridings, {})

    def find(text: str) -> int | None:
        return None if (place := index.find(text)) == UNKNOWN else place

    counts, shares = table.counts("seats"), party_shares(table, parties, lowest=0)
    names, wholes = table.texts("riding"), table.texts("part_of")
    seats, districts = ridings.seats.copy(), []
    first_rows: dict[object, int] = {}
    for row, riding in enumerate(riding_ids(table)):
        place, whole, total = find(riding), find(wholes[row]), np.nansum(shares[row])
        first = first_rows.setdefault(code_key(riding) if place is None else place, row)
        if row in table.bad_rows:
            continue
        if first != row:
            table.add(row, f"{riding} is repeated from line {table.lines[first]}. Keep one.")
        elif not 1 <= counts[row] <= limits.SEATS or counts[row] % 1:
            table.add(row, f"seats must be a whole number from 1 to {limits.SEATS:,}.")
        elif place is not None:
            seats[place] = counts[row]
            if total or (wholes[row] and whole != ridings.part_of[place]):
                table.add(row, f"{riding} already has its shares and part_of. Give only seats.")
        elif not wholes[row]:
            near = suggestion(riding, ridings.ids)
            table.add(row, f"unknown riding {riding!r}. {near} A new district needs a part_of.")
        elif whole is None or ridings.part_of[whole] >= 0:
            table.add(row, f"part_of is {wholes[row]!r}, which is not a whole riding's id.")
        elif 0 < total < LOWEST_TOTAL:
            table.add(row, f"shares total {total:g}. Give every party's, or none.")
        else:
            known = shares[row] if total else None
            districts.append(District(riding, names[row] or riding, int(counts[row]), whole, known))
    unlisted = [riding for row, riding in enumerate(ridings.names) if row not in first_rows]
    if unlisted and (ridings.seats == 1).all() and seats.max() > 1:
        table.problems.warnings.append(
            f"Neither {name} nor the baseline gives seats for {listing(unlisted)}, so each has 1."
        )
    if seats.sum() + sum(district.seats for district in districts) > limits.SEATS:
        table.problems.add(name, f"seats total more than the limit of {limits.SEATS:,}.")
    return Apportionment(seats, districts)
