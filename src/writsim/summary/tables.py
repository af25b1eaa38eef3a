"""The tables of a run, from its counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from writsim.election import Ints, Model, Projection, Texts
from writsim.summary import calls
from writsim.summary.counts import region_offsets
from writsim.summary.ranges import central_range


@dataclass(frozen=True)
class Tables:
    model: Model
    projection: Projection
    simulations: int
    order: Ints  # party indices, in display order

    @property
    def codes(self) -> Texts:
        return np.array(self.model.parties.codes, dtype=object)

    def odds(self, wins: Ints) -> dict[str, object]:
        """The probability and label columns for these counts."""
        labels = {count: calls.label(count, self.simulations) for count in set(wins.tolist())}
        return {"probability": wins / self.simulations, "label": [labels[n] for n in wins.tolist()]}

    def seats(self, histogram: Ints) -> pd.DataFrame:
        histogram = histogram[self.order]
        ranges = central_range(histogram)
        return pd.DataFrame(
            {
                "party": self.codes[self.order],
                "projection": self.projection.seats[self.order].astype(np.int64),
                "median": ranges["median"],
                "mean": histogram @ np.arange(histogram.shape[1]) / self.simulations,
                "mode": histogram.argmax(axis=1),
                "low": ranges["low"],
                "high": ranges["high"],
            }
        )

    def outcomes(self, counts: Ints) -> pd.DataFrame:
        wins = np.append(counts[:, self.order].ravel(), self.simulations - counts.sum())
        kinds = np.repeat(["majority", "minority"], len(self.order))
        parties = [*self.codes[self.order], *self.codes[self.order], None]
        return pd.DataFrame({"outcome": [*kinds, "tie"], "party": parties, **self.odds(wins)})

    def distribution(self, column: str, names: Sequence[str], histogram: Ints) -> pd.DataFrame:
        """Every seat count from each series' lowest to its highest, so that a chart has no gaps."""
        seen = histogram > 0
        inside = seen.cumsum(axis=1) * seen[:, ::-1].cumsum(axis=1)[:, ::-1] > 0
        series, seats = np.nonzero(inside)
        return pd.DataFrame(
            {
                column: np.array(names, dtype=object)[series],
                "seats": seats,
                "probability": histogram[inside] / self.simulations,
            }
        )

    def regions(self, histogram: Ints) -> pd.DataFrame:
        ridings = self.model.ridings
        led = np.zeros((len(ridings.region_names), len(self.order) + 1), np.int64)
        np.add.at(led, (ridings.region_index, self.projection.leaders), ridings.seats)
        parts = np.split(histogram[self.order], region_offsets(self.model)[1:-1], axis=1)
        ranges = [central_range(part) for part in parts]
        return pd.DataFrame(
            {
                "region": np.repeat(np.array(ridings.region_names, object), len(self.order)),
                "party": np.tile(self.codes[self.order], len(parts)),
                "projection": led[:, self.order].ravel(),
                **{key: np.concatenate([part[key] for part in ranges]) for key in ranges[0]},
            }
        )

    def ridings(self, wins: Ints) -> pd.DataFrame:
        rows = np.arange(len(wins))
        leads = self.projection.leaders[:, None] == np.arange(wins.shape[1])
        # Equal wins go to the projected leader.
        favourites = np.where(self.model.can_win, 2 * wins + leads, -1).argmax(axis=1)
        most = wins[rows, favourites]
        called = np.array([calls.call(count, self.simulations) for count in most.tolist()], object)
        return pd.DataFrame(
            {
                **self.riding_columns(rows),
                "leader": np.array([*self.codes, None])[self.projection.leaders],
                "favourite": self.codes[favourites],
                **self.odds(most),
                "call": called,
                "rating": self.codes[favourites] + " " + called,
                "seats": self.model.ridings.seats,
                "tied": self.projection.tied.astype(np.int64),
            }
        )

    def riding_parties(self, wins: Ints) -> pd.DataFrame:
        rows, places = np.nonzero(~np.isnan(self.model.strengths[:, self.order]))
        parties = self.order[places]
        shares = np.nan if self.model.shares is None else self.model.shares[rows, parties]
        return pd.DataFrame(
            {
                **self.riding_columns(rows),
                "party": self.codes[parties],
                "share": np.floor(shares * 1e6 + 1e-4) / 1e6,  # down, so as never to pass 100
                "wins": wins[rows, parties],
                **self.odds(wins[rows, parties]),
            }
        )

    def coalitions(self, names: Sequence[str], counts: Ints) -> pd.DataFrame:
        columns = {"coalition": names, **self.odds(counts[:, -1])}
        return pd.DataFrame(columns | central_range(counts[:, :-1]))

    def tipping_points(self, counts: Ints) -> pd.DataFrame:
        rows = np.argsort(-counts, kind="stable")
        chances = counts[rows] / max(counts.sum(), 1)
        return pd.DataFrame({**self.riding_columns(rows), "probability": chances})

    def riding_columns(self, rows: Ints) -> dict[str, Texts]:
        ridings = self.model.ridings
        return {
            "riding_id": ridings.ids[rows],
            "riding": ridings.names[rows],
            "region": ridings.regions[rows],
        }
