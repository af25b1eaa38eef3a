"""The vote over the whole country in each draw."""

from collections.abc import Callable, Iterator

import numpy as np

from writsim.election import Floats, Ints, Model, whole_country
from writsim.simulation import streams
from writsim.simulation.share_races import ShareRaces
from writsim.simulation.shared_error import NationalError, RegionalNormals, shared_errors

Scan = Callable[[], Iterator[tuple[Ints, Floats]]]

# Past this, single precision could put a party that is exactly on a threshold under it.
DECIMALS = 4


class Turnout:
    """Each region's turnout as a multiple of its usual one: lognormal, and so never negative."""

    def __init__(self, model: Model) -> None:
        self._normals = RegionalNormals(model, "turnout", ("all",))
        self._spread = model.errors.turnout / 100

    def draws(self, block: int) -> Floats:
        """(region, simulation), in the run's order."""
        normals = streams.in_run_order(self._normals.draws(block)[:, 0])
        return np.asarray(np.exp(normals * self._spread))


class VoteCount:
    """Sums one block's riding shares by turnout. A part of a riding is not counted twice.

    Shares cost more to draw than to use, so any pass over them counts the vote on its way.
    """

    def __init__(self, model: Model, scan: Scan, turnout: Callable[[], Floats]) -> None:
        self._model, self._scan, self._turnout = model, scan, turnout
        self._vote: Floats | None = None

    def scan(self) -> Iterator[tuple[Ints, Floats]]:
        ridings, turnout = self._model.ridings, self._turnout()
        weights = (ridings.voters / ridings.voters.sum()).astype(np.float32)
        votes = np.zeros((len(self._model.parties.codes), turnout.shape[1]))
        for rows, shares in self._scan():
            weight = weights[rows, None] * turnout[ridings.region_index[rows]]
            votes += np.einsum("rps,rs->ps", shares, weight)
            yield rows, shares
        voters = np.bincount(ridings.region_index, weights) @ turnout
        self._vote = (votes / voters).round(DECIMALS)

    def vote(self) -> Floats:
        """(party, simulation) shares of the vote."""
        if self._vote is None:
            for _ in self.scan():
                pass
        assert self._vote is not None
        return self._vote


class PartyVote:
    """A party vote that is estimated apart from the ridings, and misses as they do."""

    def __init__(self, model: Model) -> None:
        rules = model.party_list
        assert rules and rules.errors and rules.vote is not None
        nation = Model(model.parties, whole_country(), rules.errors, model.seed, rules.vote[None])
        self._race = ShareRaces(nation, shared_errors(nation, NationalError(nation, model)))

    def draws(self, block: int, size: int) -> Floats:
        ((_, vote),) = self._race.shares(block, self._race.shared_draws(block))
        return vote[0, :, :size].astype(float).round(DECIMALS)
