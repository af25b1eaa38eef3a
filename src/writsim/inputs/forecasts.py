"""Anyone's forecast table: a row for each party in each riding."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints, Parties, Ridings
from writsim.inputs.headers import INDEPENDENT, OTHERS, Layout
from writsim.inputs.reader import Reader
from writsim.inputs.runners import group_runners, refuse_repeated_runners
from writsim.inputs.table import Table
from writsim.names import code_key, name_key, one_spelling
from writsim.problems import InputError

LAYOUT = Layout("forecast", ("riding_id|riding", "party", "share|probability"))
MOST_PARTIES = 250
# Published tables are rounded, and a party's median share need not total 100 with the others'.
HIGHEST_SHARES = 115
LOWEST_CHANCES, HIGHEST_CHANCES = 0.9, 1.1


@dataclass(frozen=True)
class ForecastTable:
    ridings: Ridings
    parties: Parties
    shares: Floats | None  # (riding, party), NaN where not listed
    probabilities: Floats | None  # likewise


def parties_named(codes: set[str]) -> Parties:
    """A party axis with no config behind it. A party called OTH or Other is pooled."""
    ordered = tuple(sorted(codes, key=code_key))
    return Parties(ordered, np.array([name_key(code) in OTHERS for code in ordered], dtype=bool))


def read_forecast(reader: Reader, name: str) -> ForecastTable:
    """Problems go to the reader, and the values are only good if there were none."""
    table = reader.table(name, LAYOUT)
    ridings, places = group_runners(table)
    spelling = one_spelling(table.texts("party", required=True))
    parties = parties_named(set(spelling.values()))
    if len(parties.codes) > MOST_PARTIES:
        raise InputError(f"{name}: more than the limit of {MOST_PARTIES} parties.")
    if len(parties.codes) == 1:
        raise InputError(f"{name}: only {parties.codes[0]!r} is listed. Give each party a row.")
    index = {code: place for place, code in enumerate(parties.codes)}
    columns = np.array([index[spelling[party]] for party in table.cells("party")])
    fix = "Keep one, and give each forecast a file of its own."
    refuse_repeated_runners(table, places, table.texts("party"), INDEPENDENT, fix)

    def spread(values: Floats | None, combine: np.ufunc) -> Floats | None:
        if values is None:
            return None
        cells = np.full((len(ridings), len(index)), np.nan)
        given = ~np.isnan(values)
        cells[places[given], columns[given]] = 0
        combine.at(cells, (places[given], columns[given]), values[given])
        return cells

    chances = _figures(table, "probability", places, 1, (LOWEST_CHANCES, HIGHEST_CHANCES))
    # With odds, a riding can be scored without its shares.
    shares = _figures(table, "share", places, 100, (1.5, HIGHEST_SHARES), chances is not None)
    if shares is None and chances is None and not table.bad_rows:
        raise InputError(f"{name}: no row has a share or a probability.")
    # Of several independents, the results keep the top one's share, and any of them may win.
    return ForecastTable(ridings, parties, spread(shares, np.maximum), spread(chances, np.add))


def _figures(
    table: Table,
    column: str,
    places: Ints,
    whole: float,
    allowed: tuple[float, float],
    optional: bool = False,
) -> Floats | None:
    """(row,) figures out of `whole`, whether they were typed out of 1 or out of 100."""
    values = table.numbers(column)
    if np.isnan(values).all():
        return None
    percent = np.array(["%" in cell for cell in table.cells(column)])
    bare = np.bincount(places, np.where(percent, 0, np.nan_to_num(values)))
    in_fractions = bare.any() and np.median(bare[bare != 0]) <= 1.5
    typed_whole = np.where(percent | ~in_fractions, 100, 1)
    values = np.where(typed_whole == whole, values, (values * whole / typed_whole).round(12))
    for row in np.flatnonzero((values < 0) | (values > whole)):
        table.add(row, f"{column} is {table.cells(column)[row]}, which is not from 0 to 100%.")
    totals = np.bincount(places, np.nan_to_num(values)).round(9)
    passed = {places[row] for row in table.bad_rows}
    if optional:
        passed |= set(np.flatnonzero(np.bincount(places, ~np.isnan(values)) == 0))
    firsts = np.unique(places, return_index=True)[1]
    for riding in np.flatnonzero((totals < allowed[0]) | (totals > allowed[1])):
        if riding not in passed:
            table.add(
                firsts[riding],
                f"{column} totals {totals[riding]:g} in this riding, and should be near {whole:g}. "
                "Give every party's, on the same scale as the other ridings.",
            )
    return values
