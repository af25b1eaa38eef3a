"""Ridings decided by stated chances, which move together and yet keep those chances.

A party's score is the log of its chance plus Gumbel noise, and the top score then wins with
exactly that chance (the Gumbel-max identity). The noise is a rising function of a normal, part
regional and part local, so a party's luck is shared between ridings but not with its rivals.
"""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from writsim.election import Chances, Floats, Ints, Model
from writsim.names import code_key
from writsim.simulation import streams
from writsim.simulation.share_races import BATCH_STREAMS, top_party
from writsim.simulation.shared_error import RegionalNormals

REACH, STEPS = 6.5, 1 << 16  # the table of noise covers normals this far from zero
NEVER = -1e30


class ChanceRaces:
    def __init__(self, model: Model, chances: Chances) -> None:
        parties = (*model.parties.codes, streams.OTHERS)
        self._regions = model.ridings.region_index
        self._regional = RegionalNormals(model, "regional", parties)
        self._keys = streams.stream_keys(
            model.seed, "local", map(code_key, model.ridings.ids), parties
        )
        self._correlation = chances.correlation
        stated = np.column_stack([np.nan_to_num(chances.probabilities), chances.unnamed])
        self._runs = stated > 0
        self._logs = np.log(stated, out=np.full(stated.shape, NEVER), where=self._runs)

    def shared_draws(self, block: int) -> Floats:
        return self._regional.draws(block)

    def winners(self, block: int, shared_draws: Floats) -> NDArray[np.uint8]:
        """(riding, simulation) party indices. One past the last party is an unnamed winner."""
        parties = np.arange(self._logs.shape[1], dtype=np.uint8)
        return np.concatenate(
            [
                top_party(self._scores(block, shared_draws, rows), np.tile(parties, (len(rows), 1)))
                for rows in self._batches()
            ]
        )

    def shares(
        self, block: int, shared_draws: Floats, rows: Ints | None = None
    ) -> Iterator[tuple[Ints, Floats]]:
        """Some or all ridings, a batch at a time, with scores that only rank."""
        for batch in self._batches(rows):
            yield batch, streams.in_run_order(self._scores(block, shared_draws, batch)[:, :-1])

    def _batches(self, rows: Ints | None = None) -> list[Ints]:
        rows = np.arange(len(self._logs)) if rows is None else rows
        step = max(1, BATCH_STREAMS // self._logs.shape[1])
        return np.split(rows, range(step, len(rows), step))

    def _scores(self, block: int, shared_draws: Floats, rows: Ints) -> Floats:
        places, parties = np.nonzero(self._runs[rows])
        ridings = rows[places]
        luck = streams.mirrored(streams.normals(self._keys[ridings, parties], block))
        luck *= math.sqrt(1 - self._correlation)
        luck += math.sqrt(self._correlation) * shared_draws[self._regions[ridings], parties]
        noise = _gumbel().take(((luck + REACH) * (STEPS / 2 / REACH)).astype(np.int32), mode="clip")
        scores = np.full((len(rows), self._logs.shape[1], streams.BLOCK), NEVER, np.float32)
        scores[places, parties] = noise + self._logs[ridings, parties, None].astype(np.float32)
        return scores


@cache
def _gumbel() -> Floats:
    """-log(-log(Phi(z))) in the middle of each step of z."""
    knots = np.linspace(-REACH, REACH, 2049)
    levels = np.array([math.erfc(-knot / math.sqrt(2)) / 2 for knot in knots.tolist()])
    middles = (np.arange(STEPS) + 0.5) * (2 * REACH / STEPS) - REACH
    return np.asarray(np.interp(middles, knots, -np.log(-np.log(levels))), np.float32)
