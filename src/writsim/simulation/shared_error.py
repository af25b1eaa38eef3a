"""The engine's way in: sources of error that all the ridings of a region share."""

from typing import Protocol

import numpy as np

from writsim.election import Floats, Ints, Model
from writsim.names import name_key
from writsim.simulation import loadings, streams


class SharedError(Protocol):
    is_normal: bool  # standard normal draws, so a party's chance of winning can be bounded

    def draws(self, block: int) -> Floats:
        """(region, party, simulation): a block's draws, and then their mirror images."""

    def loadings(self, rows: Ints, shares: Floats) -> Floats:
        """(riding, party + 1, party): what those draws do to these ridings, given their shares."""


def shared_errors(model: Model, regional: SharedError | None = None) -> list[SharedError]:
    sources = [regional or RegionalError(model)]
    if model.errors.vote_draws is not None:
        sources.append(JointDraws(model, model.errors.vote_draws))
    if model.errors.unpolled is not None and model.errors.unpolled.any():
        sources.append(UnpolledError(model, model.errors.unpolled))
    return sources


class RegionalNormals:
    """Standard normals for each region and party, correlated between regions."""

    def __init__(self, model: Model, purpose: str, parties: tuple[str, ...]) -> None:
        regions = map(name_key, model.ridings.region_names)
        self._own = streams.stream_keys(model.seed, purpose, regions, parties)
        self._common = streams.stream_keys(model.seed, f"{purpose} everywhere", [""], parties)
        self._correlation = model.errors.correlation
        if self._correlation.ndim:
            # The symmetric root moves little when the matrix does, and suits a singular one.
            values, vectors = np.linalg.eigh(self._correlation)
            self._root = ((vectors * np.sqrt(values.clip(0))) @ vectors.T).astype(np.float32)

    def draws(self, block: int) -> Floats:
        own = streams.normals(self._own, block)
        if self._correlation.ndim:
            return streams.mirrored(np.tensordot(self._root, own, axes=1))
        rho = float(self._correlation)
        common = streams.normals(self._common, block)
        return streams.mirrored(rho**0.5 * common + (1 - rho) ** 0.5 * own)


class RegionalError(RegionalNormals):
    """Misses of a given RMSE."""

    is_normal = True

    def __init__(self, model: Model) -> None:
        super().__init__(model, "regional", (*model.parties.codes, streams.OTHERS))
        self._model = model

    def loadings(self, rows: Ints, shares: Floats) -> Floats:
        errors = self._model.errors
        rmse = errors.regional[self._model.ridings.region_index[rows]]
        return loadings.error_loadings(shares, rmse, errors.zero_sum)


class NationalError(RegionalError):
    """The miss in a party vote: its regions' misses summed by turnout, at the nation's own RMSE."""

    def __init__(self, nation: Model, model: Model) -> None:
        super().__init__(nation)
        self._regions = RegionalError(model)
        voters = model.ridings.region_voters
        correlation = np.where(np.eye(len(voters)), 1, model.errors.correlation)
        self._weights = (voters / np.sqrt(voters @ correlation @ voters)).astype(np.float32)

    def draws(self, block: int) -> Floats:
        return np.tensordot(self._weights, self._regions.draws(block), axes=1)[None]


class UnpolledError:
    """How far a region that no one polls may have swung apart from the nation."""

    is_normal = True

    def __init__(self, model: Model, rmse: Floats) -> None:
        regions, parties = model.ridings.region_names, (*model.parties.codes, streams.OTHERS)
        self._keys = streams.stream_keys(model.seed, "unpolled", map(name_key, regions), parties)
        self._rmse, self._zero_sum = rmse[model.ridings.region_index], model.errors.zero_sum

    def draws(self, block: int) -> Floats:
        return streams.mirrored(streams.normals(self._keys, block))

    def loadings(self, rows: Ints, shares: Floats) -> Floats:
        return loadings.error_loadings(shares, self._rmse[rows, None], self._zero_sum)


class JointDraws:
    """Draws of the regional votes that another model made, such as the poll trend."""

    is_normal = False

    def __init__(self, model: Model, vote_draws: Floats) -> None:
        self._draws = vote_draws.astype(np.float32)
        ridings = model.ridings
        # A region's vote moves by the turnout-weighted mean of its ridings' moves.
        mean_scale = ridings.regional(loadings.shrinkage(model.strengths))
        self._mean_scale = np.maximum(mean_scale, 0.05)[ridings.region_index]

    def draws(self, block: int) -> Floats:
        pairs = 2 * np.arange(block * streams.PAIRS, (block + 1) * streams.PAIRS)
        return self._draws.take(np.concatenate([pairs, pairs + 1]), axis=-1, mode="wrap")

    def loadings(self, rows: Ints, shares: Floats) -> Floats:
        scale = loadings.shrinkage(shares)
        moves = scale.copy()
        moves[:, :-1] /= self._mean_scale[rows]
        # What the named parties gain or lose together comes from everyone, by their shares.
        return loadings.centred(loadings.diagonal(moves)[..., :-1], np.nan_to_num(shares))
