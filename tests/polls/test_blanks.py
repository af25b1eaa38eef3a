"""A party that some polls leave out, by either method."""

import pandas as pd
import pytest

import writsim

WITH, WITHOUT = "45,36,9,10", "50,40,10,"
both_methods = pytest.mark.parametrize("method", ["average", "trend"])


def forecast(write, method, figures, gap=3, parties=tuple("ABCN")):
    """A poll every few days, by four firms in turn."""
    days = pd.date_range("2030-01-01", periods=len(figures), freq=f"{gap}D").date
    rows = [f"{'WXYZ'[at % 4]},{days[at]},{row}" for at, row in enumerate(figures)]
    write("polls.csv", "\n".join([",".join(["pollster,date", *parties]), *rows]))
    polls = {"file": "polls.csv", "method": method, "others": 0}
    config = {"parties": parties, "list_seats": {}, "polls": polls, "as_of": str(days[-1])}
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


@both_methods
def test_one_blank_after_a_long_gap_is_questioned_and_is_no_zero(write, method):
    with pytest.warns(UserWarning, match="leave N blank"):
        found = forecast(write, method, [WITH] * 7 + [WITHOUT], gap=60)
    assert shares(found) == pytest.approx([45, 36, 9, 10], abs=1)


@both_methods
def test_a_party_that_some_firms_count_among_the_others_is_counted_once(write, method):
    parties = dict.fromkeys("ABCN") | {"OTH": {"pooled": True}}
    found = forecast(write, method, ["40,35,15,8,2", *["40,35,15,,10"] * 3] * 8, parties=parties)
    assert found.votes["share"].tolist() == pytest.approx([40, 35, 15, 8, 2], abs=0.1)


@both_methods
def test_a_party_that_is_only_named_now_and_then_has_not_left(write, method):
    with pytest.warns(UserWarning, match="leave N blank"):
        found = forecast(write, method, [WITH, *[WITHOUT] * 23] * 3)
    assert shares(found) == pytest.approx([45, 36, 9, 10], abs=1)


@both_methods
def test_a_party_that_many_polls_drop_in_a_campaign_gives_way(write, method):
    found = forecast(write, method, [WITH] * 12 + [WITHOUT] * 17, gap=2)
    assert shares(found) == pytest.approx([50, 40, 10, 0], abs=1.5)
