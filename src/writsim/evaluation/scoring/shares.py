"""How far a forecast's shares were from the count, in ridings and overall."""

import numpy as np
import pandas as pd

from writsim.election import NATIONAL, Flags, Floats, Ints, Parties, Results, Texts, whole_country
from writsim.evaluation.scoring import metrics
from writsim.evaluation.scoring.claims import Claims
from writsim.inputs.joins import UNKNOWN, RidingIndex


def compared(forecast: Floats, actual: Floats) -> Flags:
    """(riding, party) shares that are scored. A zero for a party that did not run is not one."""
    return np.asarray((forecast > 0) | ((forecast == 0) & ~np.isnan(actual)))


def share_errors(claims: Claims, actual: Floats, regions: Texts) -> pd.DataFrame:
    rows = []
    if (forecast := claims.shares) is not None:
        counted, actual = compared(forecast, actual), np.nan_to_num(actual)
        by_region = pd.Series(regions).groupby(regions).indices
        for region, members in {None: np.arange(len(regions)), **by_region}.items():
            for party, code in enumerate(claims.parties.codes):
                if len(found := np.asarray(members)[counted[members, party]]):
                    said, was = forecast[found, party], actual[found, party]
                    figures = np.mean(was - said), metrics.rmse(was - said)
                    rows.append(
                        (region, code, len(found), *figures, metrics.correlation(said, was))
                    )
    return pd.DataFrame(rows, columns=["region", "party", "ridings", "mean", "rmse", "correlation"])


def national_vote(results: Results) -> Floats:
    """(party,) the vote. A riding called `national` holds a party vote, apart from the others."""
    row = RidingIndex(results.ridings, {}).find(NATIONAL)
    if row == UNKNOWN:
        return results.ridings.national(results.shares)
    return np.asarray(np.nan_to_num(results.shares[row]))


def as_one_race(results: Results, parties: Parties) -> Results:
    """The results for a run that has a party vote and no ridings."""
    vote = national_vote(results)[None]
    winner = np.array([parties.codes[np.where(parties.pooled, -1, vote).argmax()]], dtype=object)
    unknown = np.full(vote.shape, "", object), np.zeros(vote.shape, bool)
    return Results(whole_country(), vote, *unknown, winner)


def vote_errors(claims: Claims, results: Results, rows: Ints, two_party: bool) -> pd.DataFrame:
    model = claims.run.model if claims.run else None
    voters = results.ridings.voters[rows]
    voters = voters if voters.any() else results.ridings.turnout[rows]
    actual = np.average(np.nan_to_num(results.shares[rows]), axis=0, weights=voters)
    if model and claims.has_party_vote:
        forecast, actual = model.vote, national_vote(results)
    elif claims.shares is None or np.isnan(claims.shares).all(axis=1).any():
        return pd.DataFrame(columns=["party", "forecast", "actual", "error"])
    elif model and model.ridings.has_turnout:
        forecast = model.vote
    else:
        forecast = np.average(np.nan_to_num(claims.shares), axis=0, weights=voters)
    if two_party:
        actual = 100 * actual / max(actual.sum(), 1e-9)
    table = pd.DataFrame({"party": claims.parties.codes, "forecast": forecast, "actual": actual})
    table = table.assign(error=actual - forecast)[~claims.parties.pooled]
    return table.sort_values("actual", ascending=False, kind="stable", ignore_index=True)
