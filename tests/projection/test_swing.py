import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from writsim.projection import swing
from writsim.projection.special_cases import same_person


@pytest.mark.parametrize(
    ("rule", "expected"),
    # sin²(asin √0.15 + asin √0.20 − asin √0.10) = sin²(0.39770 + 0.46365 − 0.32175)
    [("uniform", 25), ("proportional", 30), ("blend", 27.5), ("angular", 26.398)],
)
def test_a_region_that_goes_from_10_to_20(rule, expected):
    moved = swing.RULES[rule](np.array([15.0]), np.array([10.0]), np.array([20.0]))
    assert moved.item() == pytest.approx(expected, abs=1e-3)


votes = st.lists(st.integers(0, 50), min_size=4, max_size=4).filter(any)


@given(votes, votes, votes, st.sampled_from(list(swing.RULES)))
def test_swung_shares_are_shares(last, before, after, rule):
    last, before, after = (100 * np.array([row]) / sum(row) for row in (last, before, after))
    shares = swing.swing(swing.RULES[rule], last[:, :3], before, after, np.zeros(3, bool))
    assert shares.min() >= 0
    assert shares.sum() <= 100 + 1e-9


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Ken Sample", "Kenneth Sample", True),
        ("Sample, Hélène", "Helene Sample", True),
        ("A. Marie Sample", "Marie Sample", True),
        ("Marie Sample", "Marie Example", False),
        ("Paul Sample", "Irene Sample", False),
        ("Jean-Pierre Sample", "Jean-Pierre Example", False),
        ("Amar Singh Sample", "Raj Singh Sample", False),
        ("Mary Ann Sample", "Mary Ann Example", False),
        ("", "", False),
    ],
)
def test_one_person_under_two_spellings(one, other, same):
    assert same_person(one, other) is same
