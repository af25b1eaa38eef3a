"""Ridings decided by shares: the projection, plus shared errors, plus a local error."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from writsim.election import Flags, Floats, Ints, Model
from writsim.names import code_key
from writsim.simulation import loadings, streams
from writsim.simulation.shared_error import SharedError
from writsim.simulation.streams import BLOCK, PAIRS

CUT_ERROR = 1e-6  # the most that leaving out hopeless parties may cost a riding's probabilities
LOT = 1e-9  # an error too small to show, which settles a tied draw
PART_VARIANCE = 0.5  # of a district's local error, the part that it shares with its state
BATCH_STREAMS = 192  # enough to spread numpy's overhead, and few enough to stay in cache
LOADING_CELLS = 1 << 19
KEPT_CELLS = 1 << 23


@dataclass(frozen=True)
class _Batch:
    """Ridings with as many parties to follow, and as many local draws, as each other."""

    rows: Ints
    parties: NDArray[np.uint8]  # (riding, followed)
    shared: Floats  # (riding, followed, shared draw + 1); the last loading is the projection
    local: Floats  # (riding, followed, local draw)
    keys: streams.Keys  # (riding, local draw)
    runs: list[tuple[int, slice]]  # each region's stretch of rows

    def scores(self, block: int, shared_draws: Floats) -> Floats:
        """(riding, followed, simulation). One product a riding, so none affects another."""
        scores = np.empty((*self.parties.shape, BLOCK), np.float32)
        for region, run in self.runs:
            np.matmul(self.shared[run], shared_draws[region], out=scores[run])
        local = self.local @ streams.normals(self.keys, block)
        scores[..., :PAIRS] += local
        scores[..., PAIRS:] -= local
        return scores

    def shares(self, block: int, shared_draws: Floats) -> Floats:
        """(riding, party, simulation) in the run's order, clipped at zero and rescaled to 100."""
        scores = self.local @ streams.paired_normals(self.keys, block)
        for region, run in self.runs:
            scores[run] += self.shared[run] @ shared_draws[region]
        np.maximum(scores, np.zeros(BLOCK, np.float32), out=scores)  # a row is faster than a scalar
        scores *= 100 / (scores.sum(axis=1, keepdims=True) + np.float32(1e-30))
        return scores[:, :-1]


class ShareRaces:
    def __init__(self, model: Model, sources: Sequence[SharedError]) -> None:
        self._model, self._sources = model, sources
        self._shares = loadings.with_others(model.strengths)
        self._keys = streams.stream_keys(
            model.seed,
            "local",
            map(code_key, model.ridings.ids),
            (*model.parties.codes, streams.OTHERS),
        )
        self._contests = list(self._batches(np.arange(len(model.ridings)), for_winners=True))
        self._kept: list[_Batch] = []

    def shared_draws(self, block: int) -> Floats:
        draws = [source.draws(block) for source in self._sources]
        return np.concatenate([*draws, np.ones_like(draws[0][:, :1])], axis=1)

    def winners(self, block: int, shared_draws: Floats) -> NDArray[np.uint8]:
        """(riding, simulation) party indices."""
        winners = np.empty((len(self._model.ridings), BLOCK), np.uint8)
        for batch in self._contests:
            if batch.parties.shape[1] == 1:
                winners[batch.rows] = batch.parties
            else:
                winners[batch.rows] = top_party(batch.scores(block, shared_draws), batch.parties)
        return winners

    def shares(
        self, block: int, shared_draws: Floats, rows: Ints | None = None
    ) -> Iterator[tuple[Ints, Floats]]:
        """Some or all ridings, a batch at a time, with their shares in the run's order."""
        in_order = streams.in_run_order(shared_draws)
        batches = self._all() if rows is None else self._batches(rows, for_winners=False)
        for batch in batches:
            yield batch.rows, batch.shares(block, in_order)

    def _all(self) -> Iterable[_Batch]:
        """Every riding's batch. They are kept for the next block, unless the map is vast."""
        batches = self._batches(np.arange(len(self._shares)), for_winners=False)
        if self._shares.size * self._shares.shape[1] > KEPT_CELLS:
            return batches
        self._kept = self._kept or list(batches)
        return self._kept

    def _batches(self, rows: Ints, *, for_winners: bool) -> Iterator[_Batch]:
        regions = self._model.ridings.region_index
        rows = rows[np.argsort(regions[rows], kind="stable")]
        step = max(1, LOADING_CELLS // self._shares.shape[1] ** 2)
        for chunk in np.split(rows, range(step, len(rows), step)):
            base = np.nan_to_num(self._shares[chunk])
            shared = np.concatenate(
                [source.loadings(chunk, self._shares[chunk]) for source in self._sources], axis=2
            )
            local, keys = self._local(chunk)
            followed = np.ones(base.shape, dtype=bool)
            if for_winners:
                base, followed = self._contenders(chunk, np.concatenate([shared, local], axis=2))
                local[..., : base.shape[1]] += loadings.diagonal(LOT * followed)
            shared = np.concatenate([shared, base[..., None]], axis=2)
            yield from _batches(chunk, regions[chunk], followed, shared, local, keys)

    def _local(self, rows: Ints) -> tuple[Floats, streams.Keys]:
        errors = self._model.errors
        local = loadings.error_loadings(self._shares[rows], errors.local[rows], errors.zero_sum)
        parents = self._model.ridings.part_of[rows]
        if (parents < 0).all():
            return local, self._keys[rows]
        own, wholes = (errors.local[places].max(axis=1) ** 2 for places in (rows, parents))
        most = np.minimum(wholes / np.maximum(own, 1e-300), 1)  # it cannot share what is not there
        part = np.where(parents < 0, 0, PART_VARIANCE * most)[:, None, None]
        return (
            np.concatenate([local * np.sqrt(1 - part), local * np.sqrt(part)], axis=2),
            np.concatenate([self._keys[rows], self._keys[parents]], axis=1),
        )

    def _contenders(self, rows: Ints, errors: Floats) -> tuple[Floats, Flags]:
        """Each party's distance behind the leader, and whether it could ever make that up."""
        can_win = np.pad(self._model.can_win[rows], ((0, 0), (0, 1)))
        shares = np.where(can_win, self._shares[rows], -1)
        behind = (shares - shares.max(axis=1, keepdims=True)).round(9)
        if not all(source.is_normal for source in self._sources):
            return behind, can_win
        leader = errors[np.arange(len(rows)), shares.argmax(axis=1)]
        spread = np.linalg.norm(errors - leader[:, None], axis=2)
        reach = -NormalDist().inv_cdf(CUT_ERROR / shares.shape[1])
        return behind, can_win & (behind + reach * spread >= 0)


def top_party(scores: Floats, parties: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """(riding, simulation) winners, from scores for (riding, column) parties in rising order.

    Several times as fast as argmax over so short an axis. It writes over the first column.
    """
    best = scores[:, 0]
    winners = np.repeat(parties[:, :1], scores.shape[2], axis=1)
    for column in range(1, scores.shape[1]):
        ahead = (scores[:, column] > best).view(np.uint8)
        ahead *= parties[:, column, None]
        np.maximum(winners, ahead, out=winners)
        if column + 1 < scores.shape[1]:
            np.maximum(best, scores[:, column], out=best)
    return winners


def _batches(
    rows: Ints, regions: Ints, followed: Flags, shared: Floats, local: Floats, keys: streams.Keys
) -> Iterator[_Batch]:
    """Group ridings by shape, and keep only the parties and draws that matter to each."""
    drawn = ((local != 0) & followed[..., None]).any(axis=1)
    shapes = followed.sum(axis=1) * (drawn.shape[1] + 1) + drawn.sum(axis=1)
    for shape in set(shapes.tolist()):
        group = np.flatnonzero(shapes == shape)
        size = max(followed[group[0]].sum(), drawn[group[0]].sum()) * len(group)
        for members in np.array_split(group, min(len(group), -(-size // BATCH_STREAMS))):
            parties = np.nonzero(followed[members])[1].reshape(len(members), -1)
            draws = np.nonzero(drawn[members])[1].reshape(len(members), -1)
            riding = members[:, None]
            edges = [0, *(np.flatnonzero(np.diff(regions[members])) + 1).tolist(), len(members)]
            yield _Batch(
                rows=rows[members],
                parties=parties.astype(np.uint8),
                shared=shared[riding, parties].astype(np.float32),
                local=local[riding[..., None], parties[..., None], draws[:, None]].astype("f4"),
                keys=keys[riding, draws],
                runs=[(int(regions[members[a]]), slice(a, b)) for a, b in pairwise(edges)],
            )
