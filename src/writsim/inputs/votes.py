"""The votes table: a row for each region, or for the nation."""

from collections.abc import Mapping, Sequence

import numpy as np

from writsim.election import NATIONAL, Floats, Parties
from writsim.inputs.headers import Layout
from writsim.inputs.reader import Reader
from writsim.inputs.ridings import party_shares
from writsim.inputs.slips import check_columns, party_like_columns
from writsim.names import listing, name_key, suggestion

LAYOUT = Layout("votes", ("region",))


def area_lookup(areas: Sequence[str]) -> dict[str, str]:
    """A map from the ways of writing an area to its name."""
    whole = dict.fromkeys(("", NATIONAL, "nation", "nationwide", "all", "total"), NATIONAL)
    return whole | {name_key(area): area for area in reversed(areas)}


def read_votes(
    reader: Reader,
    name: str,
    regions: Sequence[str],
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
) -> dict[str, Floats]:
    """Each listed area's (party,) shares, NaN where blank."""
    table = reader.table(name, LAYOUT, party_names)
    shares, lookup = party_shares(table, parties, lowest=0), area_lookup(regions)
    check_columns(table, parties, party_like_columns(table))
    rows: dict[str, int] = {}
    for row, text in enumerate(table.cells("region")):
        if (area := lookup.get(name_key(text))) is None:
            table.add(row, f"unknown region {text!r}. {suggestion(text, [*regions, NATIONAL])}")
        elif (first := rows.setdefault(area, row)) != row:
            table.add(row, f"{area} is repeated from line {table.lines[first]}. Keep one.")
        elif np.isnan(shares[row]).all() and row not in table.bad_rows:
            table.add(row, f"no share for any of {listing(parties.codes)}.")
    return {area: shares[row] for area, row in rows.items()}
