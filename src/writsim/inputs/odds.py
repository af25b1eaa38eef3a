"""The odds table: a row for each runner, with its price and perhaps whether it won."""

import re
from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints, Ridings, Texts
from writsim.inputs import cells
from writsim.inputs.headers import INDEPENDENT, OTHERS, Layout
from writsim.inputs.prices import implied_probability
from writsim.inputs.reader import Reader
from writsim.inputs.runners import group_runners
from writsim.inputs.table import Table
from writsim.names import listing, one_spelling

LAYOUT = Layout(
    "bookmaker's odds", ("riding_id|riding", "party", "odds"), ("region", "won", "seats")
)
LOWEST_BOOK, HIGHEST_BOOK = 0.9, 1.6  # what a seat's implied probabilities can plausibly total
MANY_CANDIDATES = (*INDEPENDENT, *OTHERS)
_GROUPING = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


@dataclass(frozen=True)
class Runners:
    """Every field but the first two has one entry for each row of the table."""

    table: Table
    ridings: Ridings
    places: Ints  # the runner's riding
    parties: Texts
    implied: Floats
    won: Floats  # 1, 0, or NaN where not given


def read_odds(reader: Reader, name: str) -> Runners:
    """Problems go to the reader, and the values are only good if there were none."""
    table = reader.table(name, LAYOUT)
    ridings, places = group_runners(table)
    parties = table.texts("party", required=True)
    spelling = one_spelling(parties)
    parties = np.array([spelling[party] for party in parties], dtype=object)
    runners = Runners(table, ridings, places, parties, _prices(table), table.flags("won"))
    _check_winners(runners)
    if not table.bad_rows:
        _check_books(runners)
    return runners


def _prices(table: Table) -> Floats:
    texts = table.texts("odds", required=True)
    if any("." in text for text in texts):  # beside 1.05, a price of 1,001 is a long shot
        texts = np.array([_GROUPING.sub("", text) for text in texts], dtype=object)
    implied = np.full(len(table), np.nan)
    for row in np.flatnonzero(texts != ""):
        try:
            implied[row] = implied_probability(texts[row])
        except ValueError as error:
            table.add(row, f"{texts[row][:60]!r} is not odds: {error}")
    priced = np.flatnonzero(~np.isnan(implied))
    signed = {row for row in priced if texts[row][0] in "+-−–"}
    bare = [row for row in priced if row not in signed and cells.number(texts[row])]
    if signed and (implied[bare] <= 0.01).all():
        for row in bare:  # a spreadsheet drops the plus sign
            table.add(
                row,
                f"odds of {texts[row]} among American odds could be +{texts[row]} or decimal. "
                "American odds carry a sign: format the column as text, and add it.",
            )
    elif bare and any("/" in text for text in texts) and all(texts[r].isdigit() for r in bare):
        whole = texts[bare[0]]
        table.problems.warnings.append(
            f"{table.name}, line {table.lines[bare[0]]}: whole numbers such as {whole} are read as "
            f"decimal odds, though other prices are fractions. If it means {whole}/1, write that."
        )
    return implied


def _check_winners(runners: Runners) -> None:
    winners: dict[int, int] = {}
    for row in np.flatnonzero(runners.won == 1).tolist():
        if (first := winners.setdefault(int(runners.places[row]), row)) != row:
            line = runners.table.lines[first]
            runners.table.add(row, f"a second winner in this riding, after line {line}. Keep one.")


def _check_books(runners: Runners) -> None:
    totals, sizes = np.bincount(runners.places, runners.implied), np.bincount(runners.places)
    doubts = {
        "Is the favourite missing?": (sizes > 1) & (totals < LOWEST_BOOK),
        "Is a price upside down, or are two ridings named alike?": totals > HIGHEST_BOOK,
    }
    for doubt, books in doubts.items():
        if books.any():
            names = zip(runners.ridings.names[books], totals[books], strict=True)
            runners.table.problems.warnings.append(
                f"{runners.table.name}: the prices imply chances that total far from 100% in "
                f"{listing(f'{name} ({total:.0%})' for name, total in names)}. {doubt}"
            )
