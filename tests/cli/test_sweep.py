import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from small_election import from_shares, table

# With no error, the shift that wins each riding can be read off: A gains 2 points of margin on
# each, and needs 3 of the 5.
STEPS = "riding_id,riding,region,turnout,A,B\n" + "".join(
    f"{n},R{n},ON,100,{a},{100 - a}\n" for n, a in enumerate([20, 44, 47, 55, 64])
)


def test_even_odds_come_where_the_median_riding_is_tied(cli, write):
    write("steps.csv", STEPS)
    errors = "errors: {regional: 0, local: 0}\nsimulations: 10\n"
    write("steps.yaml", f"parties: [A, B]\nridings: steps.csv\n{errors}")
    found = json.loads(cli("sweep", "steps.yaml", "--party=A", "--range=2", "--json").stdout)
    # A's vote is 46, so it trails by 8. Three points, past the range, tie R2: it then trails by 2.
    leads = {(row["party"], row["outcome"]): row["lead"] for row in found["even_odds"]}
    assert leads["A", "majority"] == leads["A", "most_seats"] == pytest.approx(-2, abs=0.02)
    assert leads["B", "majority"] == pytest.approx(2, abs=0.02)
    assert [row["lead"] for row in found["sweep"] if row["party"] == "A"] == [-12, -10, -8, -6, -4]


def test_the_curve_is_the_forecast_and_its_what_ifs(cli, write):
    config = from_shares(write)
    cli("simulate", config, "--shift", "ON:A=-2.5,B=+2.5")
    printed = cli("sweep", config, "--region", "ON", "--range", "5", "--step", "2,5").stdout
    curve = table("out/election/sweep/sweep.csv")
    assert (
        curve.query("shift == 0")["mean"].tolist()
        == table("out/election/seats.csv")["mean"].tolist()
    )
    what_if = table("out/election/scenarios.csv")
    assert curve.query("shift == -2.5")["majority"].tolist() == what_if["majority"].tolist()
    assert curve.query("party == 'A'")["mean"].is_monotonic_increasing
    assert "A, even odds of a majority: a lead of" in printed


def test_the_lead_found_gives_even_odds(cli, write):
    config = from_shares(write)
    cli("sweep", config, "--range", "1", "--out", "sweep")
    shift = table("sweep/even_odds.csv").query("party == 'B' and outcome == 'majority'")["shift"]
    cli("simulate", config, "--shift", f"B={shift.item()},A={-shift.item()}", "--out", "run")
    assert table("run/scenarios.csv")["majority"][1] == pytest.approx(0.5, abs=0.01)


def test_a_goal_out_of_reach_is_said_so_and_names_stay_text(cli, write):
    config = from_shares(write)
    options = ["--party=B", "--region=QC", "--range=1", "--set=name=</text><b>x"]
    assert "no such shift" in cli("sweep", config, *options, "--set=errors.local=0").stdout
    chart = ElementTree.parse("out/election/sweep/charts/sweep.svg")
    assert "</text><b>x" in "".join(chart.getroot().itertext())
    assert Path("out/election/sweep/charts/sweep.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "causes"),
    [
        (["--party=Z", "--region=West", "--step=0"], ["'Z'", "'West'", "--step"]),
        (["--party=A", "--against=a"], ["two parties"]),
        (["--range=nan"], ["--range"]),
        (["--step=0.001"], ["500 times"]),
    ],
)
def test_bad_options_are_refused_together(cli, write, options, causes):
    error = cli("sweep", from_shares(write), *options, status=2).stderr
    assert all(cause in error for cause in causes)


def test_the_chart_speaks_as_the_report_does(cli, write):
    report = "report: {language: fr, byline: Le Pupitre, french: {A: Z}, regions: {QC: Québec}}\n"
    words = "words: {seat: electoral vote, seats: electoral votes}"
    cli("sweep", from_shares(write, more=report + words), "--range=0.5", "--region=QC", "--out=s")
    assert table("s/sweep.csv")["shift"].unique().tolist() == [-0.5, 0, 0.5]
    chart = " ".join(ElementTree.parse("s/charts/sweep.svg").getroot().itertext())
    for said in ("médian de grands électeurs", "Z moins B", "(Québec)", "Le Pupitre"):
        assert said in chart
