"""`polls: {method: trend}`, through the command line."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from writsim.polls.trend import learning

CONFIGS = Path(__file__).parents[2] / "benchmarks/reference"
RESULTS = """
    riding_id,riding,region,party,votes
    1,Hill,North,A,5000
    1,Hill,North,B,4000
    1,Hill,North,C,1000
    2,Dale,South,A,4000
    2,Dale,South,B,5000
    2,Dale,South,C,1000
"""
HISTORY = """
    date,share,growth
    2010-05-01,41,0
    2014-05-01,44,1
    2018-05-01,44,2
    2022-05-01,47,3
    2026-05-01,49,4
    2030-09-01,,-2
"""


@pytest.fixture
def election(write):
    """Two firms poll all spring, a point either side of 48, 42 and 10."""
    write("results.csv", RESULTS)
    write("history.csv", HISTORY)
    rows = [
        f"{firm},2030-0{month}-{day},1500,{48 + lean},{42 - lean},10"
        for firm, lean in (("Up", 1), ("Down", -1))
        for month in (3, 4, 5)
        for day in (10, 20, 30)
    ]
    write("polls.csv", "\n".join(["pollster,date,sample_size,A,B,C", *rows]))

    def election(trend="", extra=""):
        lines = [
            "parties: [B, A, C]\nbaseline: results.csv\nas_of: 2030-06-01",
            f"polls: {{file: polls.csv, method: trend, trend: {{{trend}}}}}",
        ]
        return write("election.yaml", "\n".join([*lines, extra]))

    return election


def read(name):
    return pd.read_csv(f"out/{name}.csv")


def national(party):
    return read("votes").set_index(["region", "party"]).loc["national", party]


def test_polls_writes_the_trend_its_bands_house_effects_and_chart(cli, election):
    result = cli("polls", election(), "--out", "out", "--strict")

    assert national("A")["share"] == pytest.approx(48, abs=0.05)
    assert 46 < national("A")["low"] < 47.5 < 48.5 < national("A")["high"] < 50
    path = read("trend").query("region == 'national' and party == 'A'")
    assert path["date"].tolist() == [
        str(day.date()) for day in pd.date_range("2030-03-10", "2030-06-01")
    ]
    assert path.iloc[-1]["low"] == national("A")["low"]
    effects = read("house_effects").set_index(["pollster", "party"])
    assert effects.loc[("Up", "A"), "effect"] == pytest.approx(1, abs=0.2)
    assert effects.loc[("Down", "A"), "polls"] == 9
    figures = read("convergence").set_index("figure")["value"]
    assert (figures["converged"], figures["effective_sample"]) == (1, 2000)
    assert "if held today" in result.stdout
    assert "if held today" in Path("out/charts/trend.svg").read_text()
    assert Path("out/charts/trend.png").read_bytes().startswith(b"\x89PNG")


def test_a_forecast_says_so_and_is_wider_than_today(cli, election):
    cli("polls", election(), "--out", "out")
    today = national("A")
    result = cli("polls", election(extra="election_date: 2030-12-01"), "--out", "out")
    assert national("A")["high"] - national("A")["low"] > 1.5 * (today["high"] - today["low"])
    assert "forecast for election day" in result.stdout
    assert "forecast for election day" in Path("out/charts/trend.svg").read_text()


@pytest.mark.parametrize("shared", [0, 3])
def test_the_draws_and_the_shared_error_replace_the_regional_error(cli, election, shared):
    errors = "election_date: 2030-12-01\nerrors: {regional: 20, local: 0}"
    config = election(f"shared_error: {shared}", errors)
    result = cli("simulate", config, "--out", "out", "--trace", "1")
    band = read("trend").query("region == 'North' and party == 'A'").iloc[-1]
    expected = np.hypot((band["high"] - band["low"]) / 3.92, shared)
    assert read("share_draws")["A"].std() == pytest.approx(expected, rel=0.08)
    assert "does not use errors.regional" in result.stderr


def test_the_report_includes_the_trend(cli, election):
    cli("simulate", election(), "--out", "out")
    cli("report", "out")
    assert "Vote trend to" in Path("out/report.html").read_text()


def test_a_fit_that_did_not_converge_says_so_and_trips_strict(cli, election, monkeypatch):
    monkeypatch.setattr(learning, "MOST_ITERATIONS", 1)
    assert "did not converge" in cli("polls", election(), "--out", "out").stderr
    assert read("convergence").set_index("figure").loc["converged", "value"] == 0
    cli("polls", election(), "--strict", status=3)
    cli("simulate", election(), "--strict", status=3)


def test_a_poll_after_the_as_of_date_changes_nothing(cli, election, write):
    before = cli("polls", election(), "--json").stdout
    write("polls.csv", Path("polls.csv").read_text() + "\nLate,2030-06-02,1500,20,70,10")
    assert cli("polls", election(), "--json").stdout == before


def test_a_wild_poll_is_named(cli, election, write):
    write("polls.csv", Path("polls.csv").read_text() + "\nOdd,2030-06-01,1500,20,70,10")
    assert "Odd (2030-06-01)" in cli("polls", election(), "--out", "out").stderr
    assert national("A")["share"] == pytest.approx(48, abs=0.1)
    assert set(read("trend_polls").query("status == 'wild'")["pollster"]) == {"Odd"}


def test_one_poll_on_the_day_is_its_own_trend(cli, election, write):
    config = election()
    write("polls.csv", "pollster,date,A,B,C\nOnly,2030-06-01,50,40,10")
    cli("polls", config, "--out", "out")
    assert national("A")["share"] == pytest.approx(50, abs=0.05)
    # A lone firm's whole house effect of 1.5 joins the 2.5 that all firms share.
    assert (
        read("convergence").set_index("figure").loc["shared_error", "value"] == 3.0
    )  # 2.6, and 1.5 for a lone firm
    cli("polls", config, "--out", "out", "--set", "baseline=")  # a nation's shared error is 1.4
    assert read("convergence").set_index("figure").loc["shared_error", "value"] == 2.1


def test_an_anchor_with_its_own_polls_turns_house_effects_into_bias(cli, election, write):
    rows = [
        f"{firm},2026-04-{day},3000,48,42,10" for firm in ("UP", "down") for day in (20, 25, 30)
    ]
    write("old.csv", "\n".join(["pollster,date,sample_size,A,B,C", *rows]))
    anchor = "anchors: {date: 2026-05-01, results: results.csv, polls: old.csv}"
    cli("polls", election(anchor), "--out", "out")
    first = read("trend").query("date == '2026-05-01' and party == 'A'")
    assert first["share"].tolist() == pytest.approx([50, 40, 45], abs=0.02)
    assert national("A")["share"] == pytest.approx(45.5, abs=0.7)
    assert set(read("house_effects")["pollster"]) == {"Up", "Down"}


def test_a_result_not_yet_known_is_no_anchor(cli, election):
    result = cli(
        "polls", election("anchors: [{date: 2030-09-01, shares: {A: 30}}]"), "--out", "out"
    )
    assert "not yet known" in result.stderr
    assert national("A")["share"] == pytest.approx(48, abs=0.05)


def test_since_and_method_changes(cli, election):
    cli("polls", election("since: 2030-04-01, method_changes: {up: 2030-05-01}"), "--out", "out")
    effects = read("house_effects").query("party == 'A'").fillna("")
    expected = [["Down", "", 6], ["Up", "", 3], ["Up", "2030-05-01", 3]]
    assert effects[["pollster", "since", "polls"]].to_numpy().tolist() == expected
    result = cli("polls", election("method_changes: {Upp: 2030-05-01}"), "--strict", status=3)
    assert "Did you mean 'Up'" in result.stderr


@pytest.mark.parametrize(
    ("prior", "expected"),
    [
        ("mean: 40, scale: 3, region: south", ["South", 40, 3, 0]),
        # The swings have mean -4 and s.d. 2, and a fourth is s.d. * sqrt(1 + 1/3) from their mean.
        ("swings: [-2, -4, -6]", ["national", 41, 2.309, 2]),
        ("swings: [-2, -4, -6], last: 40, degrees: 4", ["national", 36, 2.309, 4]),
        # share = 41.2 + 1.9 growth, with s.d. 0.796 and leverage 1/5 + 16/10.
        ("table: history.csv, predictors: Growth", ["national", 37.4, 1.332, 3]),
    ],
)
def test_each_kind_of_prior_pulls_the_forecast(cli, election, prior, expected):
    config = election(f"priors: [{{party: a, {prior}}}]", "election_date: 2030-09-01")
    cli("polls", config, "--out", "out")
    assert read("trend_priors").fillna(0).iloc[0].tolist() == ["A", *expected]
    assert 40 < national("A")["share"] < 47.5


def test_a_regression_sees_only_earlier_elections(cli, election, write):
    config = election("priors: {party: A, table: history.csv, predictors: growth}")
    write("history.csv", HISTORY.replace("2030-09-01,,", "2030-09-01,90,") + "    2034-05-01,5,9\n")
    cli("polls", config, "--out", "out", "--set", "election_date=2030-09-01")
    assert read("trend_regression")["coefficient"].tolist() == [41.2, 1.9]
    assert "leaves them out" in cli("polls", config, "--out", "out").stderr
    assert national("A")["share"] == pytest.approx(48, abs=0.05)


def test_a_regression_by_region(cli, election, write):
    config = election("priors: {party: A, table: history.csv, predictors: last}")
    rows = [
        f"{year}-09-01,{region},{last - 4 + miss + (year % 8 - 4) / 4},{last}"
        for year, miss in ((2010, 1), (2014, -1), (2018, 0.5), (2022, -0.5), (2030, 0))
        for region, last in (("North", 50 + miss), ("South", 40 - 2 * miss))
    ]
    write("history.csv", "\n".join(["date,region,share,last", *rows]))
    cli("polls", config, "--out", "out", "--set", "election_date=2030-09-01")
    priors = read("trend_priors").set_index("region")["mean"]
    assert priors.to_dict() == pytest.approx({"North": 46, "South": 36}, abs=0.3)
    assert national("A")["share"] < 46


@pytest.mark.parametrize(
    ("trend", "message"),
    [
        ("stepp: 1", "Did you mean 'step'"),
        ("since: 2031-01-01", "no poll ends on or after"),
        ("anchors: {date: 2026-05-01}", "either `shares` or `results`"),
        ("anchors: {date: 2026-05-01, shares: {A: 0.45, B: 0.45}}", "Give percentages"),
        ("anchors: {date: 2026-05-01, shares: {Z: 45}}", "unknown party 'Z'"),
        ("anchors: {date: 2026-05-01, results: gone.csv}", "gone.csv"),
        ("priors: {party: A, mean: 40}", "go together"),
        ("priors: {party: A, mean: 0.4, scale: 0.03}", "look like fractions"),
        ("priors: {party: A, mean: 40, scale: 3, region: Nort}", "Did you mean 'North'"),
        ("priors: {party: A, table: history.csv}", "as `predictors`"),
        ("priors: {party: A, swings: [1, 2]}", "three or more"),
        ("priors: [{party: A, swings: [1, 2, 4]}, {party: A, swings: [1, 2, 3]}]", "already has"),
        ("priors: {party: A, table: history.csv, predictors: grwth}", "Did you mean 'growth'"),
        ("priors: {party: A, table: history.csv, predictors: [growth, growth]}", "Drop it"),
    ],
)
def test_bad_settings_are_refused_with_the_fix(cli, election, trend, message):
    assert message in cli("check", election(trend, "election_date: 2030-09-01"), status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2030-09-01", "2030-09-02", "no row for A is dated 2030-09-01"),
        ("44,1", ",1", "line 3: share is blank"),
        (",-2", ",", "line 7: growth is blank"),
        ("2018", "2014", "line 4: this date is repeated from line 3"),
        ("201", "204", "2 earlier elections"),
        (",-2", ",-2000", "same units"),
    ],
)
def test_a_bad_prior_table_is_refused_by_line(cli, election, write, old, new, message):
    prior = "priors: {party: A, table: history.csv, predictors: growth}"
    config = election(prior, "election_date: 2030-09-01")
    write("history.csv", HISTORY.replace(old, new))
    assert message in cli("check", config, status=2).stderr


@pytest.fixture
def published(cli, write, reference):
    """Run a reference config, from a copy that can find the data."""

    def published(name):
        for file in (*CONFIGS.glob("*.yaml"), *CONFIGS.glob("tables/*")):
            text = file.read_text().replace("../../../shared/data", reference.as_posix())
            write(file.relative_to(CONFIGS), text)
        cli("simulate", f"{name}.yaml", "--out", "out", "--strict")

    return published


def test_new_zealand_2020_is_near_the_published_forecast(published):
    published("nz-2020")
    odds = read("coalitions").set_index("coalition").loc["Labour + Green", "probability"]
    assert odds == pytest.approx(0.853, abs=0.1)
    labour = read("trend").query("party == 'Labour'").set_index("date")["share"]
    assert labour["2020-09-19"] < labour["2020-06-01"] - 2


def test_us_2012_is_near_the_published_forecast(published):
    published("us-2012")
    democrat, republican = national("DEM")["share"], national("REP")["share"]
    assert 100 * democrat / (democrat + republican) == pytest.approx(50.8, abs=0.7)
    assert 303 <= read("seats").set_index("party").loc["DEM", "median"] <= 332
    odds = read("outcomes").set_index(["outcome", "party"]).loc[("majority", "DEM"), "probability"]
    assert 0.80 <= odds <= 0.97


def test_a_small_region_is_no_less_known_beside_one_that_is_most_of_the_nation(
    cli, election, write
):
    config = election()
    write("results.csv", Path("results.csv").read_text().replace("000\n", "000000\n", 3))
    cli("polls", config, "--out", "out")
    band = read("votes").set_index(["region", "party"]).loc["South", "A"]
    # Two regions' leans, of a prior s.d. near 3, part them by a few points and not by tens.
    assert 2 < (band["high"] - band["low"]) / 3.92 < 8
