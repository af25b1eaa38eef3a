"""Each firm's last poll against the vote, beside the forecasts, and the ratings that follow."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from writsim.election import NATIONAL, Floats, Geography, Parties, Results
from writsim.evaluation.scoring import metrics
from writsim.evaluation.scoring.shares import national_vote
from writsim.inputs.polls import read_polls
from writsim.inputs.reader import Reader
from writsim.inputs.votes import area_lookup
from writsim.names import name_key
from writsim.pipeline.forecast import Forecast
from writsim.pipeline.votes.polling import select
from writsim.polls.decided import decided_shares
from writsim.problems import InputError

LAST_DAYS = 14  # an older poll measured another moment, and says little about its firm
LEAST_SHARE = 1.0
COLUMNS = ["name", "kind", "date", "total_error", "rating"]


def own_polls(run: Forecast) -> pd.DataFrame:
    """The national polls behind a run's average or trend, as a polls table. It may be empty."""
    if (polls := run.tables.get("trend_polls")) is not None:
        keys = ["pollster", "start", "end", "region"]
        polls = polls.pivot_table("share", keys, "party").reset_index()
    elif (polls := run.tables.get("poll_weights")) is not None:
        polls = polls.dropna(subset=list(run.config.parties), how="all")
    return pd.DataFrame() if polls is None else polls[polls["region"] == NATIONAL]


def last_polls(
    reader: Reader,
    name: str,
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
    results: Results,
    as_of: datetime.date,
    date_order: str | None,
) -> pd.DataFrame:
    """By firm: `date`, then the error of its last national poll for each party that is polled."""
    regions = results.ridings.region_names
    whole = area_lookup([]) | ({name_key(regions[0]): NATIONAL} if len(regions) == 1 else {})
    rows = read_polls(
        reader,
        name,
        parties,
        party_names,
        find_area=lambda text: whole.get(name_key(text), text),
        areas=[NATIONAL],
        heirs={},
        as_of=as_of,
        date_order=date_order,
    )
    reader.problems.stop_if_any()
    kept = (rows.left_out == "") & (rows.polls.areas == NATIONAL)
    if not kept.any():
        raise InputError(f"{name}: no national poll had ended by {as_of}. Check --as-of.")
    kept &= rows.polls.ends >= rows.polls.ends[kept].max() - LAST_DAYS
    polls, actual = select(rows.polls, kept), national_vote(results)
    polled = np.asarray(~np.isnan(polls.shares).all(axis=0))
    geography = Geography((NATIONAL,), np.ones(1), None, polled[None])
    others = 100 - float(actual[polled].sum())
    shares = decided_shares(polls, rows.undecided[kept], rows.unlisted[kept], geography, others)
    scored = polled & ~parties.pooled & (actual >= LEAST_SHARE)
    if not scored.any():
        raise InputError(f"{name}: no column for a party that took {LEAST_SHARE:g}% of the vote.")
    order = [party for party in np.argsort(-actual, kind="stable") if scored[party]]
    errors = pd.DataFrame((actual - shares)[:, order], columns=[parties.codes[p] for p in order])
    by_day = errors.groupby([polls.pollsters, polls.ends.astype(str)]).mean()
    return by_day.groupby(level=0).tail(1).rename_axis(["name", "date"])


def firm_table(firms: pd.DataFrame, forecasts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Firms and forecasts by total error, on the same parties. `forecasts` are `Score.vote`s."""
    typical = firms.abs().mean()

    def totals(errors: pd.DataFrame) -> Floats:
        # Leaving a party out must not help, so a blank costs what the firms missed it by.
        return errors.abs().fillna(typical).sum(axis=1).to_numpy()

    rows = [
        (firm, "poll", date, total, rating)
        for (firm, date), total, rating in zip(
            firms.index, totals(firms), metrics.firm_ratings(totals(firms)).round(2), strict=True
        )
    ]
    for name, vote in forecasts.items():
        given = dict(zip(map(name_key, vote["party"]), vote["error"], strict=True))
        errors = pd.DataFrame(
            [{party: given.get(name_key(party), np.nan) for party in typical.index}]
        )
        rows.append((name, "forecast", None, totals(errors)[0], np.nan))
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.sort_values(["total_error", "name"], ignore_index=True)
