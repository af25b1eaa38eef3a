"""What a table of odds says on its own: chances, expected seats, margins, and the best power."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from writsim.election import Flags, Floats, Ints
from writsim.inputs.odds import MANY_CANDIDATES, Runners, read_odds
from writsim.inputs.reader import Reader
from writsim.inputs.runners import refuse_repeated_runners
from writsim.inputs.seat_totals import read_seat_totals
from writsim.names import listing, name_key
from writsim.pipeline.odds import full_books
from writsim.problems import InputError
from writsim.projection import odds
from writsim.summary.calls import label
from writsim.summary.reliability import TENTHS, reliability

LABEL_STEPS = 10**9


@dataclass(frozen=True)
class OddsReading:
    phi: float
    fitted_to: str | None  # "results" or "seat totals"
    tables: dict[str, pd.DataFrame]
    record: tuple[Floats, Flags]  # each decided runner's chance, and whether it won


def read_the_odds(
    reader: Reader, name: str, phi: float, *, fit: bool = False, totals: str | None = None
) -> OddsReading:
    """With `fit`, `phi` is only a power to compare the fitted one with."""
    runners = read_odds(reader, name)
    refuse_repeated_runners(runners.table, runners.places, runners.parties, MANY_CANDIDATES)
    targets = read_seat_totals(reader, totals, _parties(runners)) if totals else None
    books = full_books(runners)
    market = _Market(runners, books)
    if len(lone := runners.places[books.lone]):
        reader.problems.notes.append(
            f"There is a lone price in {listing(runners.ridings.names[lone])}. It gets the mean "
            "chance of that price in the full books, and the rest goes to no party."
        )
    compared, fitted_to = {1.0, phi}, None
    if targets:
        phi, fitted_to = odds.best_phi(lambda phi: market.gap(phi, *targets)), "seat totals"
    elif fit:
        if not market.decided.any():
            raise InputError(
                f"{name}: --fit needs results. Add a `won` column, with 1 for each winner, or give "
                "other forecasters' seats with --totals FILE."
            )
        phi, fitted_to = odds.best_phi(lambda phi: market.losses(phi)[1]), "results"
    if fitted_to and phi in (odds.LOWEST_PHI, odds.HIGHEST_PHI):
        reader.problems.warnings.append(
            f"The fit ran to its limit of {phi:g}, so these {fitted_to} cannot settle phi."
        )
    tables = market.tables(phi)
    scores = pd.DataFrame({"phi": sorted(compared | {phi})})
    if market.decided.any():
        tables["calibration"] = reliability(*market.record(phi), TENTHS)
        scores[["brier", "log_loss"]] = [market.losses(power) for power in scores["phi"]]
        if not market.decided.all():
            names = runners.ridings.names[np.unique(runners.places[~market.decided])]
            reader.problems.notes.append(f"No winner is marked in {listing(names)}: not scored.")
    if targets:
        scores["seat_gap"] = [market.gap(power, *targets) for power in scores["phi"]]
    if len(scores.columns) > 1:
        tables["fit"] = scores
    return OddsReading(phi, fitted_to, tables, market.record(phi))


def _parties(runners: Runners) -> list[str]:
    return sorted(set(runners.parties), key=name_key)


class _Market:
    def __init__(self, runners: Runners, books: odds.Books) -> None:
        self._runners, self._books, self._parties = runners, books, _parties(runners)
        place = {party: at for at, party in enumerate(self._parties)}
        self._party = np.array([place[party] for party in runners.parties])
        self._won = runners.won == 1

    @cached_property
    def decided(self) -> Flags:
        """Runners whose result is known: their riding has a winner, or theirs is the lone price."""
        runners = self._runners
        has_winner = np.bincount(runners.places, self._won)[runners.places] > 0
        return np.asarray(has_winner | (self._books.lone & ~np.isnan(runners.won)))

    def losses(self, phi: float) -> tuple[float, float]:
        return odds.losses(self._runners.places[self.decided], *self.record(phi))

    def record(self, phi: float) -> tuple[Floats, Flags]:
        return self._books.chances(phi)[self.decided], self._won[self.decided]

    def seats(self, phi: float) -> Floats:
        worth = self._runners.ridings.seats[self._runners.places]
        return np.bincount(self._party, self._books.chances(phi) * worth).astype(float)

    def gap(self, phi: float, parties: Ints, seats: Floats) -> float:
        """The mean distance from other forecasters' totals, in seats."""
        return float(abs(self.seats(phi)[parties] - seats).mean())

    def tables(self, phi: float) -> dict[str, pd.DataFrame]:
        seats = pd.DataFrame({"party": self._parties, "expected_seats": self.seats(phi).round(9)})
        return {
            "expected_seats": seats.sort_values("expected_seats", ascending=False, kind="stable"),
            "riding_parties": self._riding_parties(phi),
            "margins": self._margins(phi),
        }

    def _riding_parties(self, phi: float) -> pd.DataFrame:
        """A row for each party in each riding, so two independents share one."""
        ridings, count = self._runners.ridings, len(self._parties)
        cells, which = np.unique(self._runners.places * count + self._party, return_inverse=True)
        rows, chances = cells // count, np.bincount(which, self._books.chances(phi)).round(12)
        return pd.DataFrame(
            {
                "riding_id": ridings.ids[rows],
                "riding": ridings.names[rows],
                "region": ridings.regions[rows],
                "party": np.array(self._parties, dtype=object)[cells % count],
                "share": np.nan,
                "wins": np.nan,
                "probability": chances,
                "label": [label(round(p * LABEL_STEPS), LABEL_STEPS) for p in chances.tolist()],
                "implied": np.bincount(which, self._books.implied).round(12),
            }
        )

    def _margins(self, phi: float) -> pd.DataFrame:
        books = self._books
        implied, fair = books.by_price(books.chances(1))
        columns = {
            "decimal_odds": (1 / implied).round(4),
            "runners": books.runners_by_price,
            "implied": implied,
            "fair": fair,
            "margin": implied - fair,
            "probability": books.by_price(books.chances(phi))[1],
        }
        return pd.DataFrame(columns).round(9)[::-1]
