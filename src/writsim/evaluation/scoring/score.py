"""A forecast against what happened. An error is actual less forecast."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from writsim.election import Flags, Floats, Ints, Results
from writsim.evaluation.scoring import metrics
from writsim.evaluation.scoring.claims import Claims, find_rows, run_claims
from writsim.evaluation.scoring.seats import region_table, seat_table
from writsim.evaluation.scoring.shares import as_one_race, share_errors, vote_errors
from writsim.pipeline.forecast import Forecast
from writsim.simulation.engine import Engine
from writsim.summary.calls import CALLS

UNLISTED = "another"


@dataclass(frozen=True)
class Score:
    """Each figure is worked out when it is first asked for. `results` has the claims' parties."""

    claims: Claims
    results: Results
    rows: Ints  # each forecast riding's row in the results
    two_party: bool
    actual_seats: Mapping[str, int] | None = None  # where the ridings do not fill the house

    @cached_property
    def winners(self) -> Ints:
        """(riding,) party indices, one past the last for a winner that was not listed there."""
        codes, rows = self.claims.parties.codes, np.arange(len(self.rows))
        column = {code: place for place, code in enumerate(codes)}
        winners = np.array(
            [column.get(code, len(codes)) for code in self.results.winners[self.rows]]
        )
        listed = np.pad(self.claims.listed, ((0, 0), (0, 1)))[rows, winners]
        return np.where(listed, winners, len(codes))

    @cached_property
    def ridings(self) -> pd.DataFrame:
        """A row for each riding. Without probabilities, the columns that need them are blank."""
        claims, chances, rows = self.claims, self.claims.probabilities, np.arange(len(self.rows))
        codes = np.array([*claims.parties.codes, UNLISTED], dtype=object)
        unknown = np.full(len(rows), np.nan)
        return pd.DataFrame(
            {
                "riding_id": self.results.ridings.ids[self.rows],
                "riding": self.results.ridings.names[self.rows],
                "region": self.results.ridings.regions[self.rows],
                "leader": codes[claims.leaders],
                "winner": self.results.winners[self.rows],
                "correct": claims.leaders == self.winners,
                "favourite": None if chances is None else codes[claims.favourites],
                "call": claims.calls,
                "probability": unknown if chances is None else chances[rows, claims.favourites],
                "winner_probability": unknown if chances is None else chances[rows, self.winners],
                "brier": unknown if chances is None else metrics.brier(chances, self.winners),
                "log_loss": unknown if chances is None else metrics.log_loss(chances, self.winners),
            }
        )

    @property
    def correct(self) -> int:
        return int((self.claims.leaders == self.winners).sum())

    @property
    def correct_or_toss(self) -> int:
        """Where there are no calls, only a tied lead is a Toss."""
        claims = self.claims
        toss = claims.tied if claims.calls is None else claims.calls == "Toss"
        return int(np.sum(toss | (claims.leaders == self.winners)))

    @property
    def brier(self) -> float:
        return float(self.ridings["brier"].mean())

    @property
    def log_loss(self) -> float:
        return float(self.ridings["log_loss"].mean())

    @cached_property
    def calls(self) -> pd.DataFrame:
        """Each call's ridings, how many its favourites lost, and how many their odds promised."""
        lost, chance = self.claims.favourites != self.winners, self.ridings["probability"]
        rows = []
        for call in CALLS if self.claims.calls is not None else ():
            made = np.asarray(self.claims.calls == call)
            rows.append((call, made.sum(), lost[made].sum(), (1 - chance[made]).sum()))
        return pd.DataFrame(rows, columns=["call", "ridings", "lost", "expected_lost"])

    @cached_property
    def odds(self) -> tuple[Floats, Flags]:
        """Every listed party's probability in every riding, and whether it won."""
        claims = self.claims
        if claims.probabilities is None:
            return np.empty(0), np.empty(0, bool)
        chances = claims.probabilities[:, :-1]
        stood = claims.listed & (~claims.parties.pooled | (chances > 0))
        return chances[stood], (self.winners[:, None] == np.arange(stood.shape[1]))[stood]

    @cached_property
    def actual_shares(self) -> Floats:
        """(riding, party) on the forecast's basis, NaN where the party did not run."""
        shares = self.results.shares[self.rows]
        if not self.two_party:
            return shares
        return np.asarray(100 * shares / np.maximum(np.nansum(shares, axis=1, keepdims=True), 1e-9))

    @cached_property
    def share_errors(self) -> pd.DataFrame:
        """`region` (blank for all), `party, ridings, mean, rmse, correlation`."""
        return share_errors(
            self.claims, self.actual_shares, self.results.ridings.regions[self.rows]
        )

    @cached_property
    def vote(self) -> pd.DataFrame:
        """`party, forecast, actual, error`, over the forecast's ridings."""
        return vote_errors(self.claims, self.results, self.rows, self.two_party)

    @property
    def is_national(self) -> bool:
        """Whether `vote` is of all votes in the whole country, as a poll is."""
        whole = (
            self.claims.has_party_vote
            or not np.delete(self.results.ridings.voters, self.rows).any()
        )
        return bool(whole and not self.is_rescaled and len(self.vote))

    @property
    def is_rescaled(self) -> bool:
        """Whether a two-party basis left any votes out."""
        return self.two_party and np.nansum(self.results.shares, axis=1).min() < 99.999

    @cached_property
    def worth(self) -> Ints:
        """(riding,) the seats that each was really worth, unless only the run gives any."""
        stated = self.results.ridings.seats
        return stated[self.rows] if stated.max() > 1 else self.claims.ridings.seats

    @cached_property
    def seats(self) -> pd.DataFrame:
        """`party, projection, actual, low, high, held, crps`. A table has no range and no CRPS."""
        winners = self.results.winners[self.rows]
        return seat_table(self.claims, winners, self.worth, self.actual_seats)

    @cached_property
    def regional_seats(self) -> pd.DataFrame:
        """`region, party, projection, actual, low, high, held`, for a run."""
        return region_table(self.claims, self.results.winners[self.rows], self.worth)

    @cached_property
    def exact_maps(self) -> int | None:
        """How many of a run's simulations had every winner right. This replays the run."""
        if (run := self.claims.run) is None:
            return None
        actual = self.winners.astype(np.uint8)[:, None]
        counts = Engine(run.model).map(
            lambda block: int((block.winners == actual).all(axis=0).sum()), run.config.simulations
        )
        return sum(counts)


def score(
    claims: Claims,
    results: Results,
    *,
    two_party: bool | None = None,
    actual_seats: Mapping[str, int] | None = None,
) -> Score:
    """Unless told, take shares as two-party where two parties total 100 in every riding."""
    if not claims.ridings.seats.any():
        results = as_one_race(results, claims.parties)
    if two_party is None:
        totals = np.empty(0) if claims.shares is None else np.nansum(claims.shares, axis=1)
        is_pair = claims.parties.pooled.tolist() == [False, False]
        two_party = bool(
            is_pair and totals.any() and np.allclose(totals[totals > 0], 100, atol=0.11)
        )
    rows = find_rows(claims.name, claims.ridings, claims.renamed, results.ridings)
    return Score(claims, results, rows, two_party, actual_seats)


def score_run(forecast: Forecast, results: Results, name: str = "") -> Score:
    """Score a run against results that were read with its parties."""
    return score(run_claims(forecast, name), results)
