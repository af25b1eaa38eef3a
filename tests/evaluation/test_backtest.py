"""Calibration and backtests, on invented elections whose errors and effects are known."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from writsim.config.errors import DEFAULT_CORRELATION, DEFAULT_RMSE, DEFAULT_UNPOLLED
from writsim.config.schema import Config

CONFIGS = Path(__file__).parents[2] / "benchmarks/reference"


def results_csv(ridings, share):
    parts = [
        ridings.assign(party=p, votes=(v * 100).round())
        for p, v in (("A", share), ("B", 100 - share))
    ]
    return pd.concat(parts).to_csv(index=False)


def invent(write, elections, regions, size, seed=0, more=""):
    """Two parties: regional RMSE 3 with correlation 0.5, local 4, and `growth` worth 1.5."""
    rng = np.random.default_rng(seed)
    region = np.repeat(np.arange(regions), size)
    ridings = pd.DataFrame({"riding_id": np.arange(len(region)), "region": region})
    entries = []
    for year in range(elections):
        last, growth = rng.uniform(38, 62, len(region)), rng.normal(0, 1, len(region))
        regional = 3 * (rng.normal() + rng.normal(size=regions)) / np.sqrt(2)
        actual = last + regional[region] + rng.normal(0, 4, len(region)) + 1.5 * growth * bool(more)
        write(f"last{year}.csv", results_csv(ridings, last))
        write(f"actual{year}.csv", results_csv(ridings, actual))
        write(f"growth{year}.csv", ridings.assign(growth=growth).to_csv(index=False))
        write(
            f"e{year}.yaml",
            f"name: Year {year}\nparties: [A, B]\nbaseline: last{year}.csv\nswing: uniform\n"
            f"votes: {{national: {{A: {last.mean()}}}}}\nsimulations: 500",
        )
        variant = {
            "growth": {"file": f"growth{year}.csv", "party": "A", **yaml.safe_load(more or "{}")}
        }
        entry = {"config": f"e{year}.yaml", "results": f"actual{year}.csv"}
        entries.append(entry | ({"variants": {"grown": {"predictors": variant}}} if more else {}))
    return write("history.yaml", yaml.safe_dump({"elections": entries})).name


def overall(cli, *arguments):
    rows = json.loads(cli("backtest", *arguments, "--json").stdout)["backtest"]
    return pd.DataFrame(rows).set_index(["variant", "election"])


def test_calibrate_recovers_the_errors_and_a_config_can_include_them(cli, write):
    history = invent(write, elections=40, regions=6, size=10)
    fitted = json.loads(cli("calibrate", history, "--out", "fitted.yaml", "--json").stdout)
    errors = fitted["errors"]
    assert errors["regional"]["default"] == pytest.approx(3, rel=0.15)
    assert errors["local"]["default"] == pytest.approx(4, rel=0.05)
    assert errors["region_correlation"] == pytest.approx(0.5, abs=0.15)
    for party in fitted["delivered"]:
        assert party["delivered"] == pytest.approx(party["past"], rel=0.03)
    cli("simulate", write("new.yaml", Path("e0.yaml").read_text() + "\ninclude: fitted.yaml"))
    assert (
        json.loads(Path("out/new/run.json").read_text())["config"]["errors"]["local"]
        == errors["local"]
    )
    assert (
        "not written by calibrate"
        in cli("calibrate", history, "--out", "new.yaml", status=2).stderr
    )


def test_misses_are_measured_around_zero(cli, write):
    write("ridings.csv", "riding_id,region,A,B\n1,R,45,55\n2,R,45,55")
    entries = []
    for miss in (4, 5, 6):
        ridings = pd.DataFrame({"riding_id": [1, 2], "region": "R"})
        write(f"{miss}.csv", results_csv(ridings, np.array([45.0, 45]) + miss))
        entries.append({"name": str(miss), "config": "e.yaml", "results": f"{miss}.csv"})
    write("e.yaml", "parties: [A, B]\nridings: ridings.csv")
    history = write("history.yaml", yaml.safe_dump({"elections": entries, "errors_by": "pooled"}))
    errors = json.loads(cli("calibrate", history, "--json").stdout)["errors"]
    assert errors == {"regional": 5.07, "local": 0}


def history_of(write, projected, misses):
    """Elections that were all projected at 50 to 50, and missed by (election, riding)."""
    write("ridings.csv", projected.assign(A=50, B=50).to_csv(index=False))
    write("e.yaml", "parties: [A, B]\nridings: ridings.csv")
    entries = []
    for year, miss in enumerate(misses):
        write(f"{year}.csv", results_csv(projected, 50 + miss))
        entries.append({"name": str(year), "config": "e.yaml", "results": f"{year}.csv"})
    return write("history.yaml", yaml.safe_dump({"elections": entries}))


@pytest.mark.parametrize("by", ["pooled", "party", "region"])
def test_a_few_districts_add_no_local_error_to_whole_states(cli, write, by):
    states = [f"S{number}" for number in range(40)]
    projected = pd.DataFrame({"riding_id": [*states, "D"], "region": [*states, "S0"]})
    projected["part_of"] = [""] * 40 + ["S0"]
    misses = np.array([[3.0] * 40 + [7], [-3.0] * 40 + [-7]])
    history = history_of(write, projected, misses)
    cli("calibrate", history, "--errors-by", by, "--out", "fitted.yaml")
    write("new.yaml", "parties: [A, B]\nridings: ridings.csv\ninclude: fitted.yaml")
    errors = {
        riding: json.loads(cli("explain", "new.yaml", riding, "--json").stdout)["errors"]
        for riding in ("S7", "S0", "D")
    }
    assert errors["S7"]["regional"]["A"] == pytest.approx(3, rel=0.03)
    assert errors["S7"]["local"]["A"] == 0
    assert errors["S0"] == errors["S7"]
    assert errors["D"]["local"]["A"] == pytest.approx(4)


def test_on_a_map_of_states_only_a_region_of_several_has_a_local_error(cli, write):
    projected = pd.DataFrame({"riding_id": range(12), "region": [*"ABCDEFGHIJ", "Pair", "Pair"]})
    misses = np.array([[3.0] * 10 + [5, 1], [-3.0] * 10 + [-1, -5]])
    history = history_of(write, projected, misses)
    fitted = json.loads(cli("calibrate", history, "--errors-by", "pooled", "--json").stdout)
    # Two ridings, 2 either side of their mean, have a sample variance of 8.
    assert fitted["errors"]["local"] == {"default": {"default": 0, "Pair": 2.83}}


def test_a_riding_alone_in_its_region_has_its_local_error_counted_once(cli, write):
    region = np.concatenate([np.arange(1, 9), np.zeros(12, int)])
    rng = np.random.default_rng(0)
    misses = rng.normal(0, 3, (60, 9))[:, region] + rng.normal(0, 4, (60, 20))
    history = history_of(write, pd.DataFrame({"riding_id": range(20), "region": region}), misses)
    errors = json.loads(cli("calibrate", history, "--errors-by", "pooled", "--json").stdout)[
        "errors"
    ]
    assert (errors["regional"], errors["local"]) == pytest.approx((3, 4), rel=0.15)


@pytest.fixture
def polled(write):
    """Three elections with no movement in the polls, which miss A's 50 by 4, 5 and 6."""
    ridings = pd.DataFrame({"riding_id": [1, 2], "region": "R"})
    write("last.csv", results_csv(ridings, np.array([45.0, 55])))
    rows = [f"Firm,2030-{month:02}-28,1000,50,50" for month in range(1, 10)]
    write("polls.csv", "\n".join(["pollster,date,sample_size,A,B", *rows]))
    write("e.yaml", "parties: [A, B]\nbaseline: last.csv\npolls: polls.csv\nswing: uniform")
    entries = []
    for miss in (4, 5, 6):
        write(f"{miss}.csv", results_csv(ridings, np.array([45.0, 55]) + miss))
        dated = {"name": str(miss), "set": {"election_date": "2030-09-29"}}
        entries.append({"config": "e.yaml", "results": f"{miss}.csv", **dated})
    return write("history.yaml", yaml.safe_dump({"elections": entries, "errors_by": "pooled"}))


@pytest.mark.parametrize("method", ["average", "trend"])
def test_errors_are_those_of_the_eve_whatever_the_as_of_date(cli, polled, method):
    options = polled, "--set", f"polls.method={method}", "--set", "as_of=2030-12-01"
    on_the_eve = cli("calibrate", *options, "--json").stdout
    assert cli("calibrate", *options, "--as-of", "2030-03-01", "--json").stdout == on_the_eve
    assert "before the eve" in cli("backtest", *options, "--as-of", "2030-03-01").stderr


def test_a_tiny_unpolled_region_does_not_hide_the_shared_error(cli, write, polled):
    for path in map(Path, ("last.csv", "4.csv", "5.csv", "6.csv")):
        write(path.name, path.read_text() + "3,Tiny,A,5\n3,Tiny,B,5\n")
    sure = "--set", "polls={file: polls.csv, method: trend, trend: {step: 0.01}}"
    fitted = json.loads(cli("calibrate", polled, *sure, "--as-of", "2030-12-01", "--json").stdout)
    # Misses of 4, 5 and 6 give 5.07, of which nine polls' sampling error explains next to none.
    assert fitted["polls"]["trend"]["shared_error"] == pytest.approx(5.07, abs=0.15)


def test_a_shared_error_is_never_fitted_as_zero(cli, polled):
    unsure = "--set", "polls={file: polls.csv, method: trend, trend: {design_effect: 50, step: 2}}"
    result = cli("calibrate", polled, *unsure, "--as-of", "2030-12-01", "--json")
    assert "polls" not in json.loads(result.stdout)
    assert "cannot measure polls.trend.shared_error" in result.stderr


def test_no_setting_but_candidates_may_read_the_result(cli, write):
    history = invent(write, elections=2, regions=1, size=6)
    write("copy.csv", Path("actual0.csv").read_bytes())
    ballot = "--set", "candidates=copy.csv"
    cli("backtest", history, *ballot)
    leak = "--set", "predictors.trend.trend_since=copy.csv"
    message = cli("backtest", history, *ballot, *leak, status=2).stderr
    assert "copy.csv is the result being forecast" in message


def test_a_predictor_earns_its_place(cli, write):
    history = invent(write, elections=4, regions=2, size=150, more="by_class: false")
    scores = overall(cli, history, "--out", "b")
    assert scores.brier["grown", "all"] < scores.brier["as configured", "all"]
    found = pd.read_csv("b/sizes.csv").iloc[0]
    assert found.setting == "predictors.growth.coefficient"
    assert found.standard_error == pytest.approx(4 / np.sqrt(1200), rel=0.15)
    assert found["size"] == pytest.approx(1.5, abs=3 * found.standard_error)


def test_a_coefficient_for_each_class_of_riding(cli, write):
    history = invent(write, elections=3, regions=2, size=150, more="by_class: true")
    fitted = json.loads(cli("calibrate", history, "--variant", "grown", "--json").stdout)
    expected = {"battleground": 1.5, "safe": 1.5}
    assert fitted["predictors"]["growth"]["coefficient"] == pytest.approx(expected, abs=0.6)


def test_an_elections_own_result_never_reaches_its_forecast(cli, write):
    history = invent(write, elections=3, regions=2, size=20, more="by_class: false")

    def odds():
        cli("backtest", history, "--out", "b")
        table = pd.read_csv("b/ridings.csv")
        return [rows.probability.tolist() for _, rows in table.groupby("election")]

    before = odds()
    write("actual0.csv", Path("last1.csv").read_text())
    after = odds()
    assert after[0] == before[0]
    assert after[1] != before[1]


def test_what_is_not_refitted_is_labelled(cli, write):
    history = invent(write, elections=2, regions=2, size=5)
    assert set(overall(cli, history).in_sample) == {""}
    assert set(overall(cli, history, "--set", "errors.local=4").in_sample) == {"errors.local"}
    assert "in-sample" in cli("backtest", invent(write, 1, 2, 5), "--chart", "--out", "b").stdout
    assert list(Path("b").rglob("reliability.png"))


def test_bad_histories(cli, write):
    history = invent(write, elections=2, regions=1, size=3)
    assert "no `elections`" in cli("backtest", "e0.yaml", status=2).stderr
    assert "no variant is named 'x'" in cli("backtest", history, "--variant", "x", status=2).stderr
    own = "--set", "baseline=actual0.csv"
    assert "the result being forecast" in cli("backtest", history, *own, status=2).stderr
    write("actual1.csv", "riding_id,region,party,votes\n0,0,A,5\n1,0,A,5")
    assert "Year 1: 2 is not in the results" in cli("backtest", history, status=2).stderr


@pytest.fixture
def configs(reference, write, tmp_path):
    """The reference configs, pointed at wherever the reference data is."""
    for path in CONFIGS.glob("*.yaml"):
        write(path.name, path.read_text().replace("../../../shared/data", str(reference)))
    return tmp_path


def test_the_shipped_defaults_are_the_fitted_ones(cli, configs):
    fitted = json.loads(cli("calibrate", "canada.yaml", "--json").stdout)
    assert fitted["errors"] == DEFAULT_RMSE | {
        "region_correlation": DEFAULT_CORRELATION,
        "unpolled": DEFAULT_UNPOLLED,
    }
    shipped = Config.model_validate({"parties": ["A"]}).sizes
    for row in fitted["sizes"]:
        assert shipped[row["setting"]] == pytest.approx(row["size"], rel=0.005)


def test_the_federal_backtest_reaches_its_targets(cli, configs):
    scores = overall(cli, "canada.yaml").loc["as configured"]
    three, every = scores.loc[["Canada 2019", "Canada 2021", "Canada 2025"]], scores.loc["all"]
    assert three.correct.sum() >= 895
    assert three.brier.mean() <= 0.178
    assert (every.safe_lost, every.ranges, every.in_sample) == (0, 16, "")
    assert every.likely_lost <= 2 * every.likely_expected
    assert every.ranges_held >= 14


@pytest.mark.parametrize(
    ("name", "house"), [("canada-today", 343), ("quebec-2022", 125), ("uk-2017", 650)]
)
def test_the_other_reference_configs_run(cli, configs, name, house):
    seats = json.loads(cli("simulate", f"{name}.yaml", "--json").stdout)["seats"]
    assert sum(party["projection"] for party in seats) == house
