"""From the walk's own units to shares.

The walk moves in points for a party on 50%. Each region turns that into its own shares by the
square root of a multinomial covariance, so that small parties move less, one party's gain is the
others' loss, and a party stays out of regions where it does not run.
"""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Geography
from writsim.polls.trend.readings import Reading, mean_reported

EVEN_SPLIT = 50.0 * 50.0
# Lets a party on nothing, and the parties' total, move a tenth as much as a party on 50%.
LEAST_MOVEMENT = 25.0


@dataclass(frozen=True)
class Scaling:
    """shares = base + loadings @ state. Areas are the regions, then the nation."""

    base: Floats  # (area, party)
    loadings: Floats  # (area, party, region * walking party)

    @property
    def shared(self) -> Floats:
        """(area, party, walking party) the effect on shares of a shift that every region shares."""
        areas, parties, _ = self.loadings.shape
        total: Floats = self.loadings.reshape(areas, parties, areas - 1, -1).sum(axis=2)
        return total


def multinomial(shares: Floats) -> Floats:
    """(..., party, party) the covariance of one voter's answer, in squared points."""
    shares = np.clip(shares, 0, None)
    shares = shares * 100 / np.maximum(shares.sum(axis=-1, keepdims=True), 100)
    covariance: Floats = shares[..., None] * (100 * np.eye(shares.shape[-1]) - shares[..., None, :])
    return covariance


def square_root(covariance: Floats) -> Floats:
    """The symmetric root over the last two axes, which a singular covariance has too."""
    values, vectors = np.linalg.eigh(covariance)
    root: Floats = (vectors * np.sqrt(np.maximum(values, 0))[..., None, :]) @ vectors.mT
    return root


def scaling_for(readings: list[Reading], geography: Geography) -> Scaling:
    weights, runs = geography.weights, geography.runs
    regions, parties = runs.shape
    typical = _typical_shares(readings, geography)
    movement = multinomial(typical) + LEAST_MOVEMENT * np.eye(parties)
    roots = square_root(movement / EVEN_SPLIT) * runs[:, :, None]
    members = np.vstack([np.eye(regions), weights])  # (area, region)
    loadings = np.einsum("ar,rpq->aprq", members, roots).reshape(regions + 1, parties, -1)
    last = typical if geography.last is None else np.nan_to_num(geography.last) * runs
    return Scaling(members @ last, loadings)


def _typical_shares(readings: list[Reading], geography: Geography) -> Floats:
    """(region, party) the mean of a region's polls and of its last result, swung to all polls."""
    weights, runs = geography.weights, geography.runs
    last = np.zeros(runs.shape) if geography.last is None else np.nan_to_num(geography.last)
    areas = np.array([reading.area for reading in readings])
    shares = np.array([reading.shares for reading in readings])
    reach = np.where(areas[:, None] == len(weights), np.maximum(weights @ runs, 1e-9), 1)
    swings = (shares - np.vstack([last, weights @ last])[areas]) / reach
    swung = last + np.nan_to_num(mean_reported(swings))
    typical = [mean_reported(np.vstack([row, shares[areas == at]])) for at, row in enumerate(swung)]
    return np.where(runs, typical, 0.0)
