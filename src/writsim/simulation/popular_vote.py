"""The vote over all ridings in each draw, with turnout that may vary by region."""

from collections.abc import Callable

import numpy as np

from writsim.election import Floats, Ints, Model, in_chunks
from writsim.simulation import streams
from writsim.simulation.shared_error import RegionalNormals


class PopularVote:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._turnout = RegionalNormals(model, "turnout", ("all",))

    def draws(self, block: int, shares: Callable[[Ints], Floats], size: int) -> Floats:
        """(party, simulation) shares of the vote. A part of a riding is not counted twice."""
        ridings = self._model.ridings
        # Lognormal, so that turnout is never negative.
        normals = streams.in_run_order(self._turnout.draws(block)[:, 0])[:, :size]
        turnout = np.exp(normals * (self._model.errors.turnout / 100))
        weights = (ridings.voters / ridings.voters.sum()).astype(np.float32)
        votes, voters = np.zeros((len(self._model.parties.codes), size)), np.zeros(size)
        for rows in in_chunks(self._model):
            weight = weights[rows, None] * turnout[ridings.region_index[rows]]
            votes += np.einsum("rps,rs->ps", shares(rows), weight)
            voters += weight.sum(axis=0)
        return votes / voters
