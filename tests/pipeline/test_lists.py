import json
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import writsim
from writsim.pipeline.draws import seat_draws
from writsim.simulation.engine import Engine

EXACT = {"regional": 0, "local": 0}


def config(vote, errors=EXACT, coalitions=None, **rules):
    return {
        "parties": list(vote),
        "votes": {"national": vote},
        "errors": errors,
        "list_seats": {"seats": 100} | rules,
        "coalitions": coalitions or {},
    }


def by_party(table, column):
    return table.set_index("party")[column].to_dict()


def test_a_pure_list_system_needs_no_electorates():
    found = writsim.simulate(config({"A": 55, "B": 40, "C": 5}))
    assert by_party(found.seats, "projection") == {"A": 55, "B": 40, "C": 5}
    assert by_party(found.seats, "mean") == {"A": 55, "B": 40, "C": 5}
    assert by_party(found.thresholds, "probability") == {"A": 1, "B": 1, "C": 1}
    assert found.ridings[["favourite", "probability"]].to_numpy().tolist() == [["A", 1]]


def test_the_chance_of_the_threshold_is_the_normal_s():
    errors = {"regional": 1, "zero_sum": False}
    vote = {"A": 44, "B": 40, "C": 6}  # unnamed others hold the rest, and have no error
    found = writsim.simulate(config(vote, errors), simulations=40_000)
    # C passes where 0.95 C - 0.05 (A + B + 10) is over 0, as shares are rescaled to 100.
    expected = NormalDist().cdf(1 / (0.95**2 + 2 * 0.05**2) ** 0.5)
    assert by_party(found.thresholds, "probability")["C"] == approx(expected, abs=0.006)


@pytest.mark.parametrize(
    ("errors", "rmse"), [({}, 1.8), ({"regional": {"C": 1}}, 1.8), ({"regional": 3.52}, 3.52)]
)
def test_a_party_vote_has_a_nation_s_error_unless_one_is_set(errors, rmse):
    found = writsim.simulate(config({"A": 45, "B": 40, "C": 15}, errors), simulations=20_000)
    vote = found.popular_vote.set_index("party").loc["A"]
    assert (vote["high"] - vote["low"]) / 3.92 == approx(rmse, rel=0.04)


def test_an_electorate_brings_its_waiver_as_often_as_stated(write):
    write("seats.csv", "electorate,party,probability\nEpsom,C,80%\n")
    found = writsim.simulate(config({"A": 48, "B": 48, "C": 4}, electorates="seats.csv"))
    small = found.seat_distribution.query("party == 'C' and probability > 0")
    assert dict(zip(small["seats"], small["probability"], strict=True)) == approx(
        {0: 0.2, 4: 0.8}, abs=0.02
    )
    assert by_party(found.thresholds, "probability")["C"] == 0
    assert found.house_sizes["seats"].tolist() == [100]


def test_overhang_raises_the_majority_in_that_draw(write):
    write("seats.csv", "riding,party,probability\n1,C,1\n2,C,1\n3,C,0.5\n3,B,0.5\n")
    found = writsim.simulate(config({"A": 51, "B": 48, "C": 1}, electorates="seats.csv"))
    assert found.house_sizes[["seats", "majority"]].to_numpy().tolist() == [[101, 51], [102, 52]]
    majority = by_party(found.outcomes.query("outcome == 'majority'"), "probability")["A"]
    assert majority == found.house_sizes["probability"][0] == approx(0.5, abs=0.03)


def test_a_party_whose_vote_is_drawn_as_zero_still_has_its_overhang(write):
    write("seats.csv", "riding,party,probability\n1,C,1\n2,C,1\n")
    errors = {"regional": {"default": 0, "C": 0.2}, "zero_sum": False}
    found = writsim.simulate(
        config({"A": 50, "B": 49.9, "C": 0.1}, errors, electorates="seats.csv")
    )
    assert found.house_sizes["seats"].min() == 101


def test_a_tied_last_seat_goes_each_way_half_the_time():
    found = writsim.simulate(config({"A": 50, "B": 50}, seats=3))
    assert by_party(found.seats, "mean") == approx({"A": 1.5, "B": 1.5}, abs=0.03)
    assert found.seats["projection"].sum() == 3


@pytest.mark.parametrize(
    ("shares", "outcome"),
    [
        ((51, 5, 5, 29, 5, 5), ["alone", "A"]),
        ((46, 5, 5, 34, 5, 5), ["one partner", "A"]),
        ((41, 5, 5, 39, 5, 5), ["several partners", "A"]),
        ((30, 5, 5, 45, 10, 5), ["one partner", "B"]),
        ((40, 5, 5, 40, 5, 5), ["kingmaker", ""]),
        ((40, 5, 5, 45, 5, 0), ["tie", ""]),
    ],
)
def test_exactly_one_outcome_of_government_holds(shares, outcome):
    vote = dict(zip(["A", "A2", "A3", "B", "B2", "K"], shares, strict=True))
    coalitions = {"left": ["A", "A2", "A3", "K"], "right": ["B", "B2", "K"]}
    table = writsim.simulate(config(vote, coalitions=coalitions), simulations=10).governments
    happened = table[table["probability"] > 0].fillna("")
    assert happened[["outcome", "party", "probability"]].to_numpy().tolist() == [[*outcome, 1]]


def test_simulated_ridings_are_topped_up(write):
    write("ridings.csv", "riding,region,turnout,A,B\n1,N,300,60,40\n2,N,100,60,40\n3,S,400,80,20\n")
    settings = {"parties": ["A", "B"], "ridings": "ridings.csv", "errors": EXACT}
    settings["list_seats"] = {"seats": 10}
    assert by_party(writsim.simulate(settings).seats, "mean") == {"A": 7, "B": 3}
    apart = writsim.simulate(settings, votes={"national": {"A": 20, "B": 80}})
    assert by_party(apart.seats, "mean") == {"A": 3, "B": 8}


def test_bad_electorates_are_refused_with_the_cause(write):
    write("seats.csv", "riding,party,probability\nX,A,0.8\nX,B,0.3\nY,A,80\nY,Q,0.1\nX,A,0\n")
    problems = "\n".join(writsim.check(config({"A": 50, "B": 50}, electorates="seats.csv")))
    for cause in ("X total 1.1, which is over 1", "0.8 or 80%", "unknown party 'Q'", "repeated"):
        assert cause in problems


def test_a_blank_chance_is_refused(write):
    write("seats.csv", "riding,party,probability\nX,A,0.8\nX,B,\n")
    (problem,) = writsim.check(config({"A": 50, "B": 50}, electorates="seats.csv"))
    assert "line 3: probability is blank" in problem


def test_a_party_with_no_vote_is_refused():
    settings = config({"A": 50, "B": 45}) | {"parties": ["A", "B", "C"]}
    assert "no party vote for C" in writsim.check(settings)[0]


def test_the_example_replays_from_its_folder(cli):
    cli("init", ".", "--example", "new-zealand")
    printed = json.loads(cli("simulate", "election.yaml", "--out", "run", "--json").stdout)
    assert sum(row["probability"] for row in printed["governments"]) == approx(1)
    draws = pd.concat(seat_draws(writsim.read_run("run"))).drop(columns="simulation")
    assert draws.mean().tolist() == approx([row["mean"] for row in printed["seats"]])
    assert draws.sum(axis=1).min() == 120
    assert "kingmaker" in cli("simulate", "election.yaml").stdout


def test_the_example_s_party_vote_is_the_official_one(cli, reference):
    cli("init", ".", "--example", "new-zealand")
    official = pd.read_csv(reference / "nz/results.csv").query("year == 2023")
    shares = (100 * official["votes"] / official["votes"].sum()).round(1).tolist()[:6]
    table = pd.read_csv("votes-2023.csv").head(6)
    assert table["share"].tolist() == shares
    assert table["electorates"].tolist() == official["electorates"].tolist()[:6]
    assert writsim.simulate("election.yaml").votes["share"].tolist()[:6] == approx(shares)


@pytest.mark.parametrize(("regions", "expected"), [("NN", 1), ("NS", 0.75**0.5)])
def test_a_party_vote_given_apart_misses_with_its_electorates(write, regions, expected):
    rows = "".join(f"{number},{region},50,50\n" for number, region in enumerate(regions))
    write("ridings.csv", "riding,region,A,B\n" + rows)
    errors = {"regional": 3, "local": 0, "region_correlation": 0.5}
    found = writsim.simulate(config({"A": 50, "B": 50}, errors), ridings="ridings.csv")
    block = Engine(found.model).block(0)
    vote, riding = block.popular_vote()[0], block.shares(np.array([0]))[0, 0]
    # One of two regions that correlate 0.5 correlates sqrt((1 + 0.5) / 2) with their mean.
    assert np.corrcoef(vote, riding)[0, 1] == approx(expected, abs=0.02)
    assert vote.std() == approx(3, rel=0.05)
