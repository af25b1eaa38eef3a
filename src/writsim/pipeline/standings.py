"""A forecast in one row for each party: what histories, batches, scenarios and sweeps compare."""

import numpy as np
import pandas as pd

from writsim.election import Model
from writsim.pipeline.forecast import Forecast, display_order
from writsim.summary.calls import label

SEATS = ("projection", "median", "mean", "low", "high")
ODDS = ("majority", "minority", "most_seats", "tie")
FIGURES = (*SEATS, *ODDS, "vote")


def standings(forecast: Forecast) -> pd.DataFrame:
    """`party`, then FIGURES. Odds are blank with no house to win, and the vote with no turnout."""
    model, seats, outcomes = forecast.model, forecast.seats, forecast.outcomes
    named = zip(outcomes["outcome"], outcomes["party"].fillna(""), strict=True)
    odds = dict(zip(named, outcomes["probability"], strict=True))
    majority, minority = (
        np.array([odds.get((outcome, party), np.nan) for party in seats["party"]])
        for outcome in ("majority", "minority")
    )
    vote = model.vote[display_order(forecast.config)] if has_vote(model) else np.nan
    return pd.DataFrame(
        {
            **{column: seats[column] for column in ("party", *SEATS)},
            "majority": majority,
            "minority": minority,
            "most_seats": (majority + minority).round(12),
            "tie": odds.get(("tie", ""), np.nan),
            "vote": np.round(vote, 3),
        }
    )


def odds_label(probability: float | None, simulations: int) -> str | None:
    if probability is None or np.isnan(probability):
        return None
    return label(round(probability * simulations), simulations)


def has_vote(model: Model) -> bool:
    """Whether `model.vote` is a true total of votes."""
    if model.has_party_vote:
        return True
    return model.shares is not None and model.ridings.has_turnout
