from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import writsim
from writsim.projection.correlation import estimate_correlation
from writsim.simulation.engine import Engine

EXACT = {"regional": 0, "local": 0}
PARTIES = {"DEM": {}, "REP": {}, "OTH": {"pooled": True}}
EVEN = "riding,region,DEM,REP\nX,X,50,50\nY,Y,50,50\nZ,Z,50,50\n"


@pytest.fixture
def states(write):
    def states(table, **errors):
        write("states.csv", table)
        return {"parties": PARTIES, "ridings": "states.csv", "errors": EXACT | errors}

    return states


@pytest.mark.parametrize(("year", "votes", "share"), [(2012, 332, 51.0), (2020, 306, 51.3)])
def test_real_results_give_the_real_count(reference, year, votes, share):
    baseline = reference / f"us/results/{year}.csv"
    settings = {"parties": PARTIES, "baseline": baseline, "votes": {"national": {"OTH": None}}}
    found = writsim.simulate(settings, errors=EXACT, simulations=10)
    assert found.seats["mean"].tolist() == [votes, 538 - votes, 0]
    assert found.popular_vote["median"][0] == approx(share, abs=0.1)


def test_a_tie_is_its_own_outcome_and_a_district_votes_once(states):
    table = """
        riding,region,seats,part_of,turnout,DEM,REP
        A,A,268,,100,70,30
        A-1,A,1,A,5000,90,10
        B,B,269,,300,40,60
    """
    found = writsim.simulate(states(table))
    assert found.outcomes.query("probability > 0")["outcome"].tolist() == ["tie"]
    assert found.popular_vote["median"].tolist() == [47.5, 52.5, 0]
    assert found.popular_vote["most_votes_but_loses"].sum() == 0


def test_winning_the_vote_and_losing_the_election(states):
    table = "riding,region,seats,turnout,DEM,REP,OTH\nA,A,3,10,70,20,10\nB,B,4,10,40,50,10\n"
    vote = writsim.simulate(states(table)).popular_vote.set_index("party")
    assert vote["most_votes_but_loses"].tolist() == [1, 0, 0]
    assert vote["two_party"].tolist()[:2] == approx([100 * 55 / 90, 100 * 35 / 90], abs=1e-3)
    assert vote.loc["DEM", "two_party_low"] == approx(61.11)


@pytest.mark.parametrize("correlation", [0, 0.75])
def test_turnout_moves_the_vote_less_where_regions_move_together(states, correlation):
    table = "riding,region,turnout,DEM,REP\nA,A,10,80,20\nB,B,10,20,80\n"
    settings = states(table, turnout=10, region_correlation=correlation)
    vote = writsim.simulate(settings, simulations=20_000).popular_vote
    gap = 1.96 * 0.1 * (2 - 2 * correlation) ** 0.5  # between the two log turnouts
    assert vote["high"][0] == approx(20 + 60 / (1 + np.exp(-gap)), abs=0.1)


def test_a_matrix_gives_each_pair_its_correlation(states, write):
    write("matrix.csv", ",Z,X,Y\nZ,1\nX,0,1\nY,0.2,0.8,1\n")
    settings = states(EVEN, regional=3, region_correlation="matrix.csv")
    maps = writsim.simulate(settings, simulations=40_000).maps
    assert maps["probability"].sum() == approx(1)
    for pair, rho in {"XY": 0.8, "XZ": 0, "YZ": 0.2}.items():
        both = [all(f"{state}: DEM" in winners for state in pair) for winners in maps["winners"]]
        orthant = 0.25 + np.arcsin(rho) / (2 * np.pi)
        assert maps["probability"][both].sum() == approx(orthant, abs=0.008)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("X,1,.9,.9\nY,.9,1,0\nZ,.9,0,1", "not positive semi-definite"),
        ("X,1,.5,0\nY,.4,1,0\nZ,0,0,1", "not symmetric"),
        ("X,9,0,0\nY,0,1,0\nZ,0,0,1", "with itself is 1"),
        ("X,1,-.2,0\nY,-.2,1,0\nZ,0,0,1", "against each other"),
        ("X,1,2,0\nY,2,1,0\nZ,0,0,1", "never over 1"),
        ("X,1,,0\nY,,1,0\nZ,0,0,1", "blank"),
        ("X,1,0,0\nY,0,1,0", "no row for Z"),
    ],
)
def test_a_matrix_that_is_not_a_correlation_is_refused(states, write, rows, cause):
    write("matrix.csv", f"region,X,Y,Z\n{rows}\n")
    assert cause in writsim.check(states(EVEN, region_correlation="matrix.csv"))[0]


@given(st.integers(2, 12), st.integers(2, 40), st.integers(0, 999))
def test_an_estimated_matrix_is_always_valid(elections, regions, seed):
    rng = np.random.default_rng(seed)
    swings = rng.normal(size=(elections, regions, 2)) * (rng.random((regions, 1)) > 0.1)
    matrix = estimate_correlation(swings)
    assert matrix == approx(matrix.T)
    assert np.diag(matrix) == approx(1)
    assert matrix.min() >= 0
    assert np.linalg.eigvalsh(matrix)[0] > -1e-9


def test_an_estimate_is_drawn_toward_the_average_pair():
    swings = np.array([[1, 1, 1], [1, 1, -1]] * 6)[..., None]  # pairs correlate 1, 0 and 0
    assert estimate_correlation(swings)[0].tolist() == approx([1, 2 / 3, 1 / 6])


def test_tipping_points_and_the_vote_agree_with_the_traced_shares(cli):
    cli("init", ".", "--example", "electoral-college")
    found = writsim.simulate("election.yaml", simulations=300, **{"errors.turnout": 0})
    ridings = found.model.ridings
    block = Engine(found.model).block(0, 300)
    dem, _, rep = block.shares(np.arange(len(ridings))).transpose(1, 2, 0)
    counts = dict.fromkeys(ridings.ids, 0)
    for margins, seats in zip(dem - rep, block.seats.T, strict=True):
        order = np.argsort(margins if seats[2] > seats[0] else -margins)
        counts[ridings.ids[order[ridings.seats[order].cumsum() >= 270][0]]] += 1 / 300
    assert found.tipping_points.set_index("riding_id")["probability"].to_dict() == approx(counts)
    national = dem @ ridings.voters / ridings.voters.sum()
    assert found.popular_vote["median"][0] == approx(np.median(national), abs=0.05)


def test_the_example_adds_districts_that_move_with_their_state(cli):
    cli("init", ".", "--example", "electoral-college")
    printed = cli("simulate", "election.yaml", "--out", "run").stdout
    assert "538 electoral votes, 270 for a majority" in printed
    assert "Mode" in printed
    model = writsim.read_run("run").model
    ids = model.ridings.ids.tolist()
    assert model.ridings.part_of[ids.index("NE-2")] == ids.index("NE")
    shares = Engine(model).block(0).shares(np.array([ids.index("NE"), ids.index("NE-2")]))
    assert np.corrcoef(shares[:, 0])[0, 1] > 0.9
    # With no swing, 2020's map is worth 303 under the later apportionment.
    still = writsim.simulate("election.yaml", votes={"national": {"OTH": None}}, simulations=1)
    assert still.seats["projection"].tolist() == [303, 235, 0]


def test_a_bad_apportionment_is_refused(cli, write):
    cli("init", ".", "--example", "electoral-college")
    write(
        "electoral-votes.csv", "state,seats,part_of\nTexus,40,\nME-1,1,XX\nOH,0,\nME,2,\nMaine,2,\n"
    )
    message = cli("check", "election.yaml", status=2).stderr
    for cause in ("unknown riding 'Texus'", "'XX'", "whole number", "repeated from line 5"):
        assert cause in message


def test_a_preview_shows_joint_odds_and_no_majority(states, cli, write):
    states("riding,region,turnout,DEM,REP\nX,X,9,53,47\nY,Y,9,50,50\nZ,Z,9,50,50\n")
    errors = "{regional: 3, local: 0, region_correlation: 0}"
    write("c.yaml", f"parties: [DEM, REP]\nridings: states.csv\nonly: [X, Y]\nerrors: {errors}\n")
    printed = cli("simulate", "c.yaml", "--out", "run").stdout
    assert "Joint odds" in printed
    assert "majority" not in printed.lower()
    found = writsim.read_run("run")
    assert found.outcomes.empty
    assert not {"tipping_points", "popular_vote"} & found.tables.keys()
    both = found.maps.set_index("winners")["probability"]["X: DEM; Y: DEM"]
    assert both == approx(NormalDist().cdf(1) / 2, abs=0.025)


def test_the_example_s_districts_are_within_a_point_of_the_count(cli, reference):
    cli("init", ".", "--example", "electoral-college")
    count = pd.read_csv(reference / "us/results/2020.csv").dropna(subset="part_of")
    votes = count.pivot(index="riding_id", columns="party", values="votes")
    given = pd.read_csv("electoral-votes.csv", index_col="riding_id").loc[
        votes.index, votes.columns
    ]
    assert (given - 100 * votes.div(votes.sum(axis=1), axis=0)).abs().max(axis=None) < 1


def test_districts_may_have_a_local_error_that_their_state_lacks(write):
    write("states.csv", "riding_id,region,part_of,A,B\nS,S,,50,50\nS-1,S,S,50,50\nS-2,S,S,50,50\n")
    errors = {"regional": 3, "local": 0, "district": 4}
    model = writsim.simulate(
        {"parties": ["A", "B"], "ridings": "states.csv", "errors": errors}
    ).model
    shares = Engine(model).block(0).shares(np.arange(3))[:, 0]
    assert np.cov(shares) == pytest.approx(np.array([[9, 9, 9], [9, 25, 9], [9, 9, 25]]), abs=2)
