"""A fitted trend as tables. Every range is the central 95%."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from writsim.config.schema import Config
from writsim.election import NATIONAL, Floats, Geography, Ints, Polls, Texts
from writsim.polls.trend.assumptions import Prior
from writsim.polls.trend.model import Trend

RANGE = 1.959964  # standard deviations
DECIMALS = 3


@dataclass(frozen=True)
class TrendTables:
    fit: Trend
    config: Config
    geography: Geography

    @cached_property
    def _codes(self) -> Texts:
        return np.array(list(self.config.parties), dtype=object)

    @cached_property
    def _order(self) -> Ints:
        return np.array([self.config.party_axis.codes.index(code) for code in self._codes])

    @cached_property
    def _areas(self) -> Texts:
        return np.array([*self.geography.regions, NATIONAL], dtype=object)

    def path(self) -> pd.DataFrame:
        runs = self.geography.runs
        shown = np.vstack([runs & (self._areas[:-1] != NATIONAL)[:, None], runs.any(axis=0)])
        mean, sd = self.fit.mean[..., self._order], self.fit.sd[..., self._order]
        day, area, party = cells = np.nonzero(~np.isnan(mean) & shown[:, self._order])
        labels = {
            "date": self.fit.days.astype(str).astype(object)[day],
            "region": self._areas[area],
            "party": self._codes[party],
        }
        figures = _with_range("share", mean[cells], sd[cells])
        return pd.DataFrame(labels | {name: each.clip(0, 100) for name, each in figures.items()})

    def bands(self) -> tuple[Floats, Floats]:
        """(area, party) the range on the last day."""
        figures = _with_range("share", self.fit.mean[-1], self.fit.sd[-1])
        return figures["low"].clip(0, 100), figures["high"].clip(0, 100)

    def polls(self, polls: Polls) -> pd.DataFrame:
        shares, trust = polls.shares[:, self._order], self.fit.trust
        row, party = np.nonzero(~np.isnan(shares))
        status = np.where(np.isnan(trust), "overlapped", np.where(self.fit.wild, "wild", "used"))
        columns = {
            "pollster": polls.pollsters,
            "start": polls.starts.astype(str),
            "end": polls.ends.astype(str),
            "date": polls.midpoints.astype(str),
            "region": polls.areas,
            "sample": np.nan_to_num(self.fit.samples).round().astype(int),
            "weight": np.nan_to_num(trust).round(DECIMALS),
            "status": status,
        }
        table = pd.DataFrame({name: column[row] for name, column in columns.items()})
        table.insert(5, "party", self._codes[party])
        table.insert(6, "share", shares[row, party].round(DECIMALS))
        return table

    def house_effects(self, changes: Mapping[str, Sequence[np.datetime64]]) -> pd.DataFrame:
        fit = self.fit
        effects, sd = fit.effects[:, self._order], fit.effects_sd[:, self._order]
        house, party = cells = np.nonzero(~np.isnan(effects))
        since = [str(changes[firm][count - 1]) if count else None for firm, count in fit.methods]
        labels = {
            "pollster": np.array([firm for firm, _ in fit.methods], dtype=object)[house],
            "since": np.array(since, dtype=object)[house],
            "party": self._codes[party],
        }
        figures = _with_range("effect", effects[cells], sd[cells])
        return pd.DataFrame(labels | figures | {"polls": fit.poll_counts[house]})

    def convergence(self, shared_error: float) -> pd.DataFrame:
        fit, learned = self.fit, self.fit.learned
        assert fit.votes.draws is not None
        figures = {
            "converged": (float(learned.converged),),
            "iterations": (learned.iterations,),
            "distance": (learned.distance,),
            # The draws are independent, but for coming in mirrored pairs.
            "effective_sample": (fit.votes.draws.shape[-1] // 2,),
            "shared_error": (shared_error,),
            **fit.sizes,
        }
        rows = [(name, None, *values) for name, values in figures.items()]
        steps = np.sqrt(np.diag(fit.daily_step))
        measured = [at for at in self._order if steps[at] > 0]
        codes = self.config.party_axis.codes
        rows += [("daily_step", codes[at], steps[at]) for at in measured]
        rows += [
            (
                "step_correlation",
                f"{codes[a]}, {codes[b]}",
                fit.daily_step[a, b] / steps[a] / steps[b],
            )
            for place, a in enumerate(measured)
            for b in measured[place + 1 :]
        ]
        columns = ["figure", "party", "value", "low", "high"]
        table = pd.DataFrame(
            [dict(zip(columns, row, strict=False)) for row in rows], columns=columns
        )
        return table.round(DECIMALS)

    def priors(self, priors: Sequence[Prior]) -> pd.DataFrame:
        codes = self.config.party_axis.codes
        rows = [
            (codes[prior.party], self._areas[area], mean, variance**0.5, prior.degrees or np.nan)
            for prior in priors
            for area, mean, variance in zip(
                prior.areas, prior.mean, prior.scale.diagonal(), strict=True
            )
        ]
        table = pd.DataFrame(rows, columns=["party", "region", "mean", "scale", "degrees"])
        return table.round(DECIMALS)


def _with_range(name: str, mean: Floats, sd: Floats) -> dict[str, Floats]:
    figures = {name: mean, "low": mean - RANGE * sd, "high": mean + RANGE * sd}
    return {column: values.round(DECIMALS) + 0.0 for column, values in figures.items()}
