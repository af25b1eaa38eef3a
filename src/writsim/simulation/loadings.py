"""How a riding turns independent standard normals into errors in its parties' shares.

A loading matrix has a row for each party, unnamed others last, and a column for each draw.
"""

import numpy as np

from writsim.election import Floats, Ints, Model

FULL_ERROR_SHARE = 25.0
BALANCING_ROUNDS = 12


def with_others(shares: Floats) -> Floats:
    """Add unnamed others as a last party: what the shares leave of 100, or NaN for nothing."""
    others = (100 - np.nansum(shares, axis=-1, keepdims=True)).round(9)
    return np.concatenate([shares, np.where(others > 0, others, np.nan)], axis=-1)


def shrinkage(shares: Floats) -> Floats:
    """The part of its RMSE that a party keeps: min(1, sqrt(min(p, 100 - p) / 25))."""
    room = np.nan_to_num(np.minimum(shares, 100 - shares))
    scale: Floats = np.sqrt((room / FULL_ERROR_SHARE).clip(0, 1))
    return scale


def error_loadings(shares: Floats, rmse: Floats, zero_sum: bool) -> Floats:
    """(riding, party, draw) loadings from (riding, party) shares and RMSEs, others included."""
    if not zero_sum:
        sizes = np.where(np.isnan(shares), 0, rmse)
        sizes[:, -1] = 0
        return diagonal(sizes)
    targets = rmse * shrinkage(shares)
    loadings = diagonal(targets)
    for _ in range(BALANCING_ROUNDS):
        loadings = centred(loadings, targets)
        lengths = np.sqrt(np.einsum("rpd,rpd->rp", loadings, loadings))
        loadings *= (targets / np.maximum(lengths, 1e-9))[..., None]
    return centred(loadings, targets)


def delivered_errors(model: Model, rows: Ints) -> dict[str, Floats]:
    """Each source's (riding, party) RMSE in these ridings, once it is scaled and balanced."""
    errors, shares = model.errors, with_others(model.strengths[rows])
    regions = model.ridings.region_index[rows]
    rmses = {"regional": errors.regional[regions], "local": errors.local[rows]}
    if errors.unpolled is not None and errors.unpolled[regions].any():
        rmses["unpolled"] = errors.unpolled[regions, None]
    sizes = {
        source: np.linalg.norm(error_loadings(shares, rmse, errors.zero_sum), axis=2)[:, :-1]
        for source, rmse in rmses.items()
    }
    if errors.vote_draws is not None:
        sizes["trend"] = errors.vote_draws.std(axis=2)[regions]
    return sizes


def centred(loadings: Floats, weights: Floats) -> Floats:
    """Make each draw's errors total zero, by taking their sum back in proportion to `weights`."""
    parts = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    balanced: Floats = loadings - parts[..., None] * loadings.sum(axis=1, keepdims=True)
    return balanced


def diagonal(sizes: Floats) -> Floats:
    return sizes[..., None] * np.eye(sizes.shape[-1])
