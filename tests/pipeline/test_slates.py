"""Parties and independents that are not on every ballot."""

import warnings

import pandas as pd
import pytest

import writsim

RIDINGS = range(1, 13)  # four in each of three regions, all on 50 to 50
VOTE = {"national": {"A": 45, "B": 45, "N": 10}}


def table(header, *rows):
    return pd.DataFrame(rows, columns=header.split(","))


def shares(party, *extra, ballot=None, parties=("A", "B", "N"), size=4, doubts="error", **keys):
    """The party's share in each riding where it runs. `extra` is (riding, party, votes)."""
    rows = [*((riding, code, 500) for riding in RIDINGS for code in "AB"), *extra]
    baseline = table("riding_id,party,votes", *rows)
    baseline["region"] = "R" + ((baseline["riding_id"] - 1) // size).astype(str)
    if ballot is not None:
        keys["candidates"] = table("riding_id,party", *(row[:2] for row in rows[:24]), *ballot)
    config = {"parties": parties, "as_of": "2030-06-01", "simulations": 10}
    with warnings.catch_warnings(action=doubts, category=UserWarning):
        found = writsim.simulate(config, baseline=baseline, **keys).riding_parties
    own = found[found["party"] == party]
    return dict(zip(own["riding_id"].astype(int), own["share"], strict=True))


def test_one_fringe_candidate_last_time_makes_no_regional_party():
    found = shares("N", (1, "N", 5), votes=VOTE)
    assert sum(found.values()) / 12 == pytest.approx(10, abs=0.05)
    assert [found[riding] for riding in RIDINGS] == pytest.approx([10] * 12, abs=3)


def test_a_few_candidates_do_not_get_their_partys_whole_vote():
    found = shares("N", ballot=[(1, "N")], votes=VOTE, doubts="ignore")
    assert found == pytest.approx({1: 10}, abs=1)
    with pytest.raises(UserWarning, match=r"N has 10\.0% of the vote, but"):
        shares("N", ballot=[(1, "N")], votes=VOTE)


def test_a_regional_party_has_its_national_vote_in_its_region():
    slate = [(riding, "N", 10) for riding in (1, 2, 3, 4)]
    with pytest.raises(UserWarning, match="N runs only in R0"):
        shares("N", *slate, votes=VOTE)
    parties = {"A": None, "B": None, "N": {"regions": ["R0"]}}
    found = shares("N", *slate, votes=VOTE, parties=parties)
    assert found == pytest.approx(dict.fromkeys((1, 2, 3, 4), 30), abs=0.5)


@pytest.mark.parametrize("polled", [0, 4])
def test_a_poll_of_independents_swings_none_of_them(polled):
    votes = {"national": {"A": 49, "B": 47, "IND": polled}}
    found = shares("IND", (1, "IND", 250), votes=votes, parties=("A", "B", "IND"))
    assert found == pytest.approx({1: 20}, abs=0.7)


def test_a_riding_poll_brings_back_no_one_who_has_withdrawn():
    polls = table("pollster,date,region,A,B", *[("X", "2030-05-30", at, 50, 50) for at in ("", 1)])
    withdrawn = table("riding_id,kind,party", (1, "withdrawn", "A"))
    assert 1 not in shares("A", polls={"file": polls}, adjustments=withdrawn, parties=("A", "B"))


def test_a_by_elections_winner_must_be_on_the_ballot():
    rows = [
        (1, "by_election", "2030-01-01", 30, 20, 50),
        (1, "region_then", "2030-01-01", 50, 50, 0),
    ]
    keys = {
        "adjustments": table("riding_id,kind,date,A,B,IND", *rows),
        "parties": ("A", "B", "IND"),
    }
    keys["votes"] = {"national": {"A": 50, "B": 50}}
    assert shares("IND", ballot=[(1, "IND")], **keys) == pytest.approx({1: 50})
    assert shares("IND", ballot=[], **keys) == {}


def test_a_regional_party_needs_no_region_of_its_own():
    slate = [
        (riding, "N", 500) for riding in (1, 2, 3, 4)
    ]  # a third of their 6,000 votes, of 14,000
    found = shares("N", *slate, size=12, votes={"national": {"A": 42, "B": 42, "N": 16}})
    assert found == pytest.approx(dict.fromkeys((1, 2, 3, 4), 16 * 14 / 6), abs=0.5)


def test_a_states_poll_is_of_its_independent():
    votes = {"national": {"A": 49, "B": 48}, "R0": {"A": 30, "B": 30, "IND": 40}}
    found = shares("IND", ballot=[(1, "IND")], size=1, votes=votes, parties=("A", "B", "IND"))
    assert found == pytest.approx({1: 40}, abs=0.1)
