"""A party that some polls leave out, by either method."""

import pandas as pd
import pytest

import writsim

WITH, WITHOUT = "45,36,9,10", "50,40,10,"
both_methods = pytest.mark.parametrize("method", ["average", "trend"])


def forecast(write, method, figures):
    """A poll every third day, by four firms in turn."""
    days = pd.date_range("2030-01-01", periods=len(figures), freq="3D").date
    rows = [f"{'WXYZ'[at % 4]},{days[at]},{row}" for at, row in enumerate(figures)]
    write("polls.csv", "\n".join(["pollster,date,A,B,C,N", *rows]))
    polls = {"file": "polls.csv", "method": method, "others": 0}
    config = {"parties": list("ABCN"), "list_seats": {}, "polls": polls, "as_of": str(days[-1])}
    return writsim.simulate(config, simulations=100)


def shares(found):
    return found.votes.set_index("party")["share"].reindex(list("ABCN"), fill_value=0).tolist()


@both_methods
def test_a_party_that_polls_dropped_long_ago_gives_way(write, method):
    found = forecast(write, method, [WITH] * 20 + [WITHOUT] * 40)
    assert shares(found) == pytest.approx([50, 40, 10, 0], abs=0.3)
    assert not found.warnings


@both_methods
def test_a_party_that_one_firm_offers_keeps_its_share(write, method):
    found = forecast(write, method, [WITH, WITHOUT, WITHOUT, WITHOUT] * 15)
    assert shares(found) == pytest.approx([45, 36, 9, 10], abs=0.8)
    assert not found.warnings


@both_methods
def test_a_party_that_has_just_been_dropped_is_questioned(write, method):
    with pytest.warns(UserWarning, match="leave N blank"):
        forecast(write, method, [WITH] * 20 + [WITHOUT] * 3)


@both_methods
def test_a_blank_with_room_for_it_is_no_zero(write, method):
    found = forecast(write, method, [WITH] * 20 + ["45,36,9,"] * 40)
    assert shares(found) == pytest.approx([45, 36, 9, 10], abs=0.3)
    assert not found.warnings
