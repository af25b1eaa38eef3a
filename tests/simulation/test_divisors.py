from fractions import Fraction

import numpy as np
import pytest
from allocate import allocation_against_votelib
from hypothesis import given
from hypothesis import strategies as st
from votelib.evaluate.proportional import HighestAverages

from writsim.config.systems import ListSeatSettings
from writsim.simulation.divisors import fill_house, highest_averages


def house(shares, electorates=None, has_list=None, **settings):
    count = len(shares)
    rules = ListSeatSettings(**settings).rules(np.array(has_list or [True] * count))
    won = np.array(electorates or [0] * count)[:, None]
    lots = np.arange(count, dtype=float)[:, None]
    return fill_house(rules, np.array(shares, float)[:, None], won, lots)[:, 0].tolist()


def one_at_a_time(votes, seats, step, start):
    """The rule as the law words it, in exact fractions. The later party wins a tie."""
    won = list(start)
    while sum(won) < seats:
        won[max((Fraction(v, step * won[p] + 1), p) for p, v in enumerate(votes))[1]] += 1
    return won


@pytest.mark.parametrize(
    ("method", "divisor"), [("sainte-lague", "sainte_lague"), ("dhondt", "d_hondt")]
)
def test_random_cases_agree_with_votelib(method, divisor):
    rng = np.random.default_rng(1)
    votes = (rng.dirichlet(np.full(9, 0.6), 150).T * 10**7).astype(int) + 1
    seats = rng.integers(1, 200, 150)
    ours = highest_averages(votes.astype(float), seats, method, rng.random(votes.shape))
    for own, tally, size in zip(ours.T.tolist(), votes.T.tolist(), seats.tolist(), strict=True):
        theirs = HighestAverages(divisor).evaluate(dict(enumerate(tally)), size)
        assert own == [theirs.get(party, 0) for party in range(9)]


@given(
    st.lists(st.tuples(st.integers(1, 12), st.integers(0, 6)), min_size=1, max_size=7),
    st.integers(1, 30),
    st.sampled_from([("sainte-lague", 2), ("dhondt", 1)]),
)
def test_small_counts_full_of_ties_follow_the_law(parties, list_seats, rule):
    votes, won = map(list, zip(*parties, strict=True))
    seats, (method, step) = sum(won) + list_seats, rule
    shares = [100 * v / sum(votes) for v in votes]
    settings = {"seats": seats, "method": method, "threshold": 0}
    due = one_at_a_time(votes, seats, step, [0] * len(votes))
    assert house(shares, won, **settings) == list(map(max, due, won))
    assert house(shares, won, overhang=False, **settings) == one_at_a_time(votes, seats, step, won)


def test_the_threshold_and_its_waiver():
    assert house([60, 35, 5], seats=100) == [60, 35, 5]
    assert house([60, 36, 4], seats=96) == [60, 36, 0]
    assert house([60, 36, 4], [0, 0, 1], seats=100) == [60, 36, 4]
    assert house([60, 36, 4], [0, 0, 2], seats=98, waiver=3) == [60, 36, 2]
    assert house([60, 36, 4], [0, 0, 2], seats=98, waiver=0) == [60, 36, 2]


def test_an_independent_takes_a_seat_from_the_house_and_none_from_the_list():
    assert house([45, 45, 10], [0, 0, 1], [True, True, False], seats=11) == [5, 5, 1]


def test_no_seat_is_lost_when_no_party_reaches_the_threshold():
    assert house([4, 3, 1], seats=8) == [4, 3, 1]


def test_the_benchmark_agrees_with_votelib():
    assert min(allocation_against_votelib(draws=20)) > 0
