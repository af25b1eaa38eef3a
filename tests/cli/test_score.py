import json
import math
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import scoringrules

from writsim.config.load import load

RESULTS = """
    riding_id,riding,region,party,votes
    1,Hill,N,A,500
    1,Hill,N,B,400
    1,Hill,N,C,100
    2,Lake,N,A,400
    2,Lake,N,B,600
    3,Port,S,A,300
    3,Port,S,B,200
    3,Port,S,IND,500
    4,Vale,S,A,400
    4,Vale,S,IND,350
    4,Vale,S,IND,250
"""
FORECAST = """
    riding_id,party,share,probability
    1,A,48,0.8
    1,B,42,0.2
    2,A,46,0.6
    2,B,44,0.4
    3,A,50,1
    3,B,40,0
"""


@pytest.fixture
def score(cli, write):
    write("results.csv", RESULTS)
    write("forecast.csv", FORECAST)

    def score(*args, results="results.csv"):
        return json.loads(cli("score", *args, "--results", results, "--json").stdout)

    return score


@pytest.fixture
def refusal(cli, write, score):
    def refusal(text):
        file = write("bad.csv", text)
        return cli("score", file, "--results", "results.csv", status=2).stderr

    return refusal


@pytest.fixture
def run(cli, write):
    write(
        "ridings.csv", "riding_id,riding,region,A,B\n1,Hill,N,48,44\n2,Lake,N,47,46\n4,Vale,S,95,"
    )
    write("run.yaml", "parties: [A, B]\nridings: ridings.csv\n")
    cli("simulate", "run.yaml", "--out", "run", "--draws", "--trace", 1, "--trace", 2)
    return Path("run")


def test_a_table_is_scored_on_its_own_ridings(score):
    (found,) = score("forecast.csv")
    assert [found[key] for key in ("name", "ridings", "correct", "correct_or_toss", "missed")] == [
        "forecast", 3, 1, 2, ["2", "3"],
    ]  # fmt: skip
    assert found["brier"] == pytest.approx((0.08 + 0.72 + 2) / 3)
    assert found["log_loss"] == pytest.approx(-math.log(0.8 * 0.4 * 0.0001) / 3)
    assert found["share_error"]["A"]["mean"] == pytest.approx((2 - 6 - 20) / 3)
    assert found["share_error"]["A"]["rmse"] == pytest.approx(math.sqrt(440 / 3))
    assert found["share_error_by_region"]["N"]["B"]["mean"] == pytest.approx(7)
    assert [list(row.values()) for row in found["calls"]] == [
        ["Safe", 1, 1, 0], ["Likely", 0, 0, 0], ["Lean", 1, 0, 0.2], ["Toss", 1, 1, 0.4],
    ]  # fmt: skip


def test_shares_alone_and_odds_alone_are_set_side_by_side(cli, score):
    table = pd.read_csv("forecast.csv")
    table.drop(columns="share").to_csv("odds.csv", index=False)
    table.drop(columns="probability").to_csv("shares.csv", index=False)
    odds, shares = score("odds.csv", "shares.csv")
    assert (odds["correct"], odds["share_error"]) == (1, {})
    assert (shares["correct"], shares["brier"]) == (1, None)
    lines = cli("score", "odds.csv", "shares.csv", "--results", "results.csv").stdout.splitlines()
    assert ["Brier", "0.9333", "–"] in [line.split() for line in lines]


def test_fractions_percentages_and_names_score_the_same(score, write):
    write(
        "typed/forecast.csv",
        """
        Riding;Party;Vote share;Win probability
        port;B;0,4;0%
        PORT;A;0,5;100%
        Hill;A;0,48;80%
        Hill;B;0,42;20%
        Lake;A;0,46;60%
        Lake;B;0,44;40%
        """,
    )
    assert score("typed/forecast.csv") == score("forecast.csv")


def test_two_party_shares_are_compared_with_the_two_party_vote(score, write):
    write("two.csv", "riding_id,party,share\n1,A,55\n1,B,45\n")
    assert score("two.csv")[0]["share_error"]["A"]["mean"] == pytest.approx(500 / 9 - 55)
    assert score("two.csv", "--all-party")[0]["share_error"]["A"]["mean"] == pytest.approx(-5)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("9,Nowhere,A,0.5\n9,Nowhere,B,0.5", "Nowhere (9) is not in the results"),
        ("1,Mount,A,0.5\n1,Mount,B,0.5", "'Mount' here but 'Hill' in the results"),
        ("1,Hill,A,0.5\n1,Hill,B,0.2", "line 2: probability totals 0.7"),
        ("1,Hill,A,1.2\n1,Hill,B,-0.2", "line 3: probability is -0.2"),
        ("1,Hill,A,0.5\n1,Hill,B,0.25\n1,Hill,B,0.25", "repeated from line 3"),
        ("1,Hill,A,1", "only 'A' is listed"),
        ("1,Hill,X,0.5\n1,Hill,Y,0.5", "none of the forecast's parties"),
    ],
)
def test_a_forecast_that_cannot_be_scored_says_why(refusal, rows, message):
    assert message in refusal(f"riding_id,riding,party,probability\n{rows}")


def test_a_blank_that_could_hide_the_leader_is_a_warning(cli, score, write):
    write("gap.csv", "riding_id,party,share\n1,A,\n1,B,42\n1,C,10")
    result = cli("score", "gap.csv", "--results", "results.csv", "--strict", status=3)
    assert "in Hill, the shares leave out more" in result.stderr


def test_a_renaming_can_be_declared(score, write):
    write("old.csv", "riding_id,riding,party,probability\n1,Mount,A,0.9\n1,Mount,B,0.1")
    assert score("old.csv", "--renamed", "Mount=Hill")[0]["correct"] == 1


def test_a_run_is_scored_as_its_own_draws_say(score, run):
    (found,) = score(run)
    assert (found["correct"], found["missed"]) == (2, ["2"])  # two independents are not one winner
    draws = pd.read_csv(run / "seat_draws.csv")
    crps = [
        scoringrules.crps_ensemble(won, draws[party].to_numpy(float))
        for party, won in (("A", 2.0), ("B", 1.0))
    ]
    assert found["crps"] == pytest.approx(sum(crps), abs=1e-3)
    assert (found["ranges"], found["ranges_held"]) == (2, 2)
    shares = pd.read_csv(run / "share_draws.csv").pivot(index="simulation", columns="riding_id")
    leads = shares["A"] > shares["B"]
    assert found["exact_maps"] == (leads[1] & ~leads[2]).sum() > 0
    assert score(run / "riding_parties.csv")[0]["brier"] == pytest.approx(found["brier"])


def test_results_may_have_a_column_for_each_party_and_no_region(score, write):
    write("wide.csv", "riding_id,A,B,Others\n1,500,400,100\n2,400,600,\n3,300,200,100")
    (found,) = score("forecast.csv", results="wide.csv")
    assert found["missed"] == ["2"]
    assert found["share_error"]["A"]["mean"] == pytest.approx((2 - 6 + 0) / 3)


def test_states_are_worth_what_the_results_say_and_are_called_states(cli, write, score):
    write("states.csv", "riding,region,seats,A,B\nX,X,5,60,35\nY,Y,3,35,60")
    words = "words: {riding: state, seat: electoral vote}"
    cli("simulate", write("us.yaml", f"parties: [A, B]\nridings: states.csv\n{words}"))
    write("results.csv", "riding,A,B\nX,60,40\nY,40,60")
    assert [row["actual"] for row in score("out/us")[0]["seats"]] == [5, 3]
    write("results.csv", "riding,seats,A,B\nX,6,60,40\nY,3,40,60")
    assert [row["actual"] for row in score("out/us")[0]["seats"]] == [6, 3]
    result = cli("score", "out/us", "--results", "results.csv")
    assert "other electoral votes for X," in result.stderr
    assert "States scored" in result.stdout
    assert not {"riding", "ridings", "seat", "seats"} & set(result.stdout.lower().split())


def test_no_change_is_counted_on_the_same_ridings(score, write):
    write("last.csv", RESULTS.replace("Lake,N,A,400", "Lake,N,A,900"))
    assert score("forecast.csv", "--baseline", "last.csv")[0]["no_change_correct"] == 2


def test_firms_are_rated_by_their_last_poll_in_a_file_that_a_config_includes(score, write):
    write("results.csv", "riding_id,region,party,votes\n1,N,A,50\n1,N,B,40\n1,N,C,10")
    write("mine.csv", "riding_id,party,share\n1,A,49\n1,B,41\n1,C,10")
    write(
        "polls.csv",
        """
        pollster,date,region,A,B,C
        Firm One,2030-05-01,national,30,60,10
        Firm One,2030-05-09,national,52,38,10
        Firm One,2030-05-10,North,90,5,5
        Firm One,2030-06-01,national,50,40,10
        No: 2,2030-05-08,national,37.6,34.4,8
        ON,2030-05-07,national,44,46,10
        Long Ago,2030-01-01,national,50,40,10
        """,
    )
    (found,) = score("mine.csv", "--polls", "polls.csv", "--as-of", "2030-05-10", "--out", "out")
    errors = {row["name"]: row["total_error"] for row in found["firms"]}
    assert errors == pytest.approx({"mine": 2, "Firm One": 4, "No: 2": 6, "ON": 12})
    write("next.yaml", "include: out/ratings.yaml\nparties: [A, B]\npolls: {file: polls.csv}")
    assert load("next.yaml").config.polls.ratings == {"Firm One": 0.67, "No: 2": 0.5, "ON": 0}


@pytest.mark.parametrize("method", ["average", "trend"])
def test_a_run_s_own_polls_are_rated(cli, score, write, method):
    write("results.csv", "riding_id,region,party,votes\n1,N,A,50\n1,N,B,40\n1,N,C,10")
    write("polls.csv", "pollster,date,A,B,C\nOne,2030-05-09,52,38,10\nTwo,2030-05-08,47,43,10")
    config = "parties: [A, B, C]\nbaseline: results.csv\nas_of: 2030-05-10\n"
    cli("simulate", write("run.yaml", f"{config}polls: {{file: polls.csv, method: {method}}}"))
    errors = {row["name"]: row["total_error"] for row in score("out/run")[0]["firms"]}
    assert errors == pytest.approx({"run": 1, "One": 4, "Two": 6}, abs=0.1)


def test_charts_keep_names_as_text(score, write):
    name = "_<b>$x$"
    write("results.csv", RESULTS.replace(",A,", f",{name},"))
    write("f.csv", FORECAST.replace(",A,", f",{name},"))
    write("layout.csv", "riding_id,col,row\n1,0,0\n2,1,0\n3,0,1\n4,5,5")
    score("f.csv", "--out", "out", "--layout", "layout.csv")
    charts = {path.stem: path for path in Path("out/charts").glob("*.svg")}
    assert set(charts) == {"reliability", "1-f-shares", "1-f-map-1-_-b-x", "1-f-map-2-B"}
    for chart in ("1-f-shares", "1-f-map-1-_-b-x"):
        assert name in "".join(ElementTree.parse(charts[chart]).getroot().itertext())
    assert pd.read_csv("out/riding_scores.csv")["brier"].tolist() == [0.08, 0.72, 2]


LIST_HOUSE = """
    parties: [A, B, C]
    votes: {national: {A: 50, B: 40, C: 10}}
    list_seats: {seats: 100%s}
"""
PARTY_VOTE = "riding_id,party,votes\nnational,A,47\nnational,B,44\nnational,C,9\n"


def test_a_party_vote_is_scored_with_the_seats_that_it_gave(cli, write, score):
    cli("simulate", write("list.yaml", LIST_HOUSE % ""), "--out", "run")
    write("results.csv", PARTY_VOTE)
    assert score("run")[0]["seats"] == []
    write("typo.csv", "party,seats\nA,47\nB,44\nD,9")
    result = cli("score", "run", "--results", "results.csv", "--seats", "typo.csv")
    assert "--seats has no row for C" in result.stderr
    (found,) = score("run", "--seats", write("seats.csv", "party,seats\nA,47\nB,44\nC,9"))
    assert found["vote_error"] == pytest.approx(8)
    assert [(row["projection"], row["actual"]) for row in found["seats"]] == [
        (50, 47), (40, 44), (10, 9),
    ]  # fmt: skip


def test_a_chance_left_over_is_the_chance_of_anyone_else(cli, write, score):
    write("chances.csv", "riding,party,probability\nHill,C,0.2")
    cli("simulate", write("list.yaml", LIST_HOUSE % ", electorates: chances.csv"), "--out", "run")
    write("results.csv", PARTY_VOTE + "Hill,A,9\nHill,C,1")
    (found,) = score("run")
    assert (found["correct"], found["vote_error"]) == (1, pytest.approx(8))
    assert found["brier"] == pytest.approx(0.08, abs=0.01)


def test_a_run_from_odds_is_matched_by_name(cli, write, score):
    write("odds.csv", "riding,party,odds\nLake,A,3/1\nLake,B,1/3")
    cli(
        "simulate",
        write("odds.yaml", "parties: [A, B]\nodds: {file: odds.csv, phi: 1}"),
        "--out",
        "run",
    )
    assert score("run")[0]["brier"] == pytest.approx(0.125, abs=0.01)


@pytest.mark.parametrize(
    ("forecaster", "mean", "rmse", "missed"),
    [
        ("Manning", -0.242, 3.883, ["AZ", "GA", "NV"]),
        ("Economist", -2.331, 2.804, ["FL", "NC"]),
        ("FiveThirtyEight", -2.445, 3.019, ["FL", "NC"]),
    ],
)
def test_the_published_table_for_2020(score, reference, forecaster, mean, rmse, missed):
    table = pd.read_csv(reference / "us/forecasts/2020.csv").query("forecaster == @forecaster")
    table = table.dropna(subset="actual_2020_11_18").query("unit != 'DC'")
    share, chance, actual = table["dem_two_party"], table["p_dem"], table["actual_2020_11_18"]
    sides = {"DEM": (share, chance, actual), "REP": (100 - share, 1 - chance, 100 - actual)}
    pd.concat(
        pd.DataFrame(
            {"riding_id": table["unit"], "party": party, "share": s, "probability": p}
        ).assign(votes=(votes * 1e6).round().astype(int))
        for party, (s, p, votes) in sides.items()
    ).to_csv("us.csv", index=False)
    (found,) = score("us.csv", results="us.csv")
    assert (found["ridings"], found["missed"]) == (50, missed)
    error = found["share_error"]["DEM"]
    assert np.allclose([error["mean"], error["rmse"]], [mean, rmse], atol=0.1, rtol=0)


@pytest.mark.parametrize(
    ("forecaster", "brier"), [("Nate Silver", 0.00911), ("Simon Jackman", 0.00971)]
)
def test_published_briers_for_2012_are_half_of_ours(score, reference, forecaster, brier):
    table = pd.read_csv(reference / "us/forecasts/2012.csv").query("forecaster == @forecaster")
    share, chance = table["dem_share"], table["p_dem"]
    pd.concat(
        pd.DataFrame({"riding_id": table["unit"], "party": party, "share": s, "probability": p})
        for party, s, p in [("DEM", share, chance), ("REP", 100 - share, 1 - chance)]
    ).to_csv("us.csv", index=False)
    (found,) = score("us.csv", results=reference / "us/results/2012.csv")
    assert found["ridings"] == 51
    assert found["brier"] / 2 == pytest.approx(brier, abs=1e-5)


@pytest.mark.parametrize(("year", "brier"), [(2019, 0.207), (2021, 0.116)])
def test_a_rivals_known_brier(score, reference, year, brier):
    folder = reference / "canada"
    (found,) = score(
        folder / f"forecasts/mactan-{year}.csv", results=folder / f"results/{year}.csv"
    )
    assert (found["ridings"], round(found["brier"], 3)) == (338, brier)


def test_a_british_forecast_leaves_out_northern_ireland(score, reference):
    forecast = reference / "uk/forecast-2015-electionforecast.csv"
    (found,) = score(forecast, results=reference / "uk/results/2015.csv")
    assert found["ridings"] == 632
    assert {row["party"]: row["actual"] for row in found["seats"]}["SNP"] == 56
