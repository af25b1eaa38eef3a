"""Sainte-Laguë for many draws at once, against votelib on the same draws in the same run."""

import time

import numpy as np
from votelib.evaluate.proportional import HighestAverages

from writsim.config.systems import ListSeatSettings
from writsim.simulation.divisors import fill_house

SHARES = np.array([38, 27, 12, 9, 6, 5, 3])


def allocation_against_votelib(draws=5000, seats=120):
    """(ours, votelib's) seconds. They must agree in every draw that has no tie."""
    rng = np.random.default_rng(0)
    votes = (rng.dirichlet(4 * SHARES, draws).T * 3_000_000).astype(int)
    rules = ListSeatSettings(seats=seats, threshold=0).rules(np.ones(len(SHARES), dtype=bool))
    tallies = [dict(enumerate(column)) for column in votes.T.tolist()]

    started = time.perf_counter()
    shares, lots = 100 * votes / votes.sum(axis=0), rng.random(votes.shape)
    ours = fill_house(rules, shares, np.zeros_like(votes), lots)
    between = time.perf_counter()
    evaluator = HighestAverages("sainte_lague")
    theirs = [evaluator.evaluate(tally, seats) for tally in tallies]
    ended = time.perf_counter()

    for own, other in zip(ours.T.tolist(), theirs, strict=True):
        if other.keys() <= set(range(len(SHARES))):
            assert own == [other.get(party, 0) for party in range(len(SHARES))]
    return between - started, ended - between
