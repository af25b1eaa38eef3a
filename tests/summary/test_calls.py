import numpy as np
import pytest

from writsim.summary.calls import call, label
from writsim.summary.ranges import central_range


@pytest.mark.parametrize(
    ("wins", "text", "called"),
    [
        (5000, ">99%", "Safe"),
        (4999, ">99%", "Likely"),
        (4951, ">99%", "Likely"),
        (4950, ">95%", "Likely"),
        (4751, ">95%", "Likely"),
        (4750, "95%", "Lean"),
        (3500, "70%", "Lean"),
        (3499, "69%", "Toss"),
        (2125, "43%", "Toss"),
        (250, "5%", "Toss"),
        (249, "<5%", "Toss"),
        (50, "<5%", "Toss"),
        (49, "<1%", "Toss"),
        (0, "<1%", "Toss"),
    ],
)
def test_the_label_table(wins, text, called):
    assert (label(wins, 5000), call(wins, 5000)) == (text, called)


def test_safe_keeps_its_meaning_in_longer_and_shorter_runs():
    assert call(999_801, 1_000_000) == "Safe"
    assert call(999_800, 1_000_000) == "Likely"
    assert call(4999, 4999) == "Likely"


def test_ranges_are_the_quantiles_of_the_draws():
    draws = np.random.default_rng(0).binomial(80, 0.4, 1000)
    expected = np.quantile(draws, [0.5, 0.025, 0.975], method="inverted_cdf")
    assert list(central_range(np.bincount(draws)).values()) == expected.tolist()
