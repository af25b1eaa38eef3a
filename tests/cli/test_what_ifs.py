import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from small_election import RIDINGS, contents, from_shares, table

import writsim
from writsim.cli import main
from writsim.pipeline.scenarios import folder_names


def tables(folder):
    return {name: data for name, data in contents(Path(folder)).items() if name.endswith(".csv")}


def test_a_shift_is_the_run_that_edited_shares_would_give(cli, write):
    edited = RIDINGS.replace("45,40", "42,43").replace("50,30", "47,33").replace("41,39", "38,42")
    cli("simulate", from_shares(write, "edited", ridings=edited), "--out", "edited")
    cli("simulate", from_shares(write), "--out", "plain")
    printed = cli("simulate", "election.yaml", "--shift", "ON:A=-3,B=+3", "--out", "both").stdout

    assert tables("both/scenarios/shift") == tables("edited")
    assert tables("plain").items() < tables("both").items()
    assert Path("both/model.npz").read_bytes() == Path("plain/model.npz").read_bytes()
    run = writsim.read_run("both")
    assert run.scenarios["change"].tolist() == [-2, 2, 0]
    assert run.scenarios["vote"].tolist() == [41.0, 46.0, 13.0]
    assert run.scenario_flips["riding_id"].tolist() == ["01", "03"]
    assert "A to B (2): Élan; Cedar" in printed


def test_a_shift_of_zero_changes_no_byte(cli, write):
    cli("simulate", from_shares(write), "--shift", "ON:A=0,B=-0", "--out", "run")
    assert tables("run/scenarios/shift").items() < tables("run").items()
    assert Path("run/scenarios/shift/model.npz").read_bytes() == Path("run/model.npz").read_bytes()


def test_other_regions_keep_their_draws(cli, write):
    cli("simulate", from_shares(write), "--shift", "QC:A=+9", "--out", "run")
    main_run, what_if = (table(f"run/{at}riding_parties.csv") for at in ("", "scenarios/shift/"))
    changed = main_run["wins"] != what_if["wins"]
    assert set(main_run.loc[changed, "region"]) == {"QC"}


def test_national_and_regional_points_add_up(cli, write):
    cli("simulate", from_shares(write), "--shift", "A=+2", "--shift", "QC:A=-5", "--out", "run")
    shares = table("run/scenarios/shift/riding_parties.csv").query("party == 'A'")["share"]
    assert shares.tolist() == [47, 52, 43, 27, 45]


def test_named_scenarios_get_folders_that_leave_with_them(cli, write):
    more = "scenarios:\n  ../Été chaud: {QC: {C: +2}}\n  B wave: B=5\n"
    result = cli("simulate", from_shares(write, more=more), "--out", "run", "--json")
    assert {path.name for path in Path("run/scenarios").iterdir()} == {"ete-chaud", "b-wave"}
    assert json.loads(result.stdout)["scenarios"][3]["shift"] == "B=+5"
    assert "C moves only +1.0 in QC" in result.stderr
    assert writsim.read_run("run/scenarios/b-wave").config.name == "Test (what if: B wave)"

    cli("simulate", from_shares(write), "--out", "run")
    assert not list(Path("run").glob("scenario*"))


def test_folder_names_are_safe_and_distinct():
    names = folder_names(["A +3", "A -3", "..", "选举", "NUL"])
    assert names == ["a-3", "a-3-2", "scenario", "scenario-2", "nul-2"]


def test_every_problem_comes_at_once_before_any_work(cli, write):
    config = from_shares(write, more="scenarios:\n  slump: {ON: {Z: 1}}\n")
    write("history.csv", "party,seats\nA,1\n")
    options = ["--format", "pdf", "--history", "history.csv", "--backfill", "April"]
    error = cli("simulate", config, "--shift", "A=x", *options, status=2).stderr
    for cause in ("line 7, key scenarios.slump", "--shift", "'pdf'", "no as_of", "'April'"):
        assert cause in error
    error = cli("simulate", from_shares(write), "--shift=ONT:A=1", "--trace=Oak", status=2).stderr
    assert "Did you mean 'ON'?" in error
    assert "--trace: No riding matches 'Oak'" in error
    assert not Path("out").exists()


def test_check_and_the_api_know_scenarios(cli, write):
    config = from_shares(write, more="scenarios:\n  slump: ON:A=-3,B=+3\n")
    assert writsim.simulate(config).scenarios["change"].tolist() == [-2, 2, 0]
    assert "'West'" in cli("check", config, "--set", "scenarios.x=West:A=1", status=2).stderr


def test_odds_cannot_be_shifted(cli, write):
    write("odds.csv", "riding,party,odds\nElm,A,1/2\nElm,B,2/1\n")
    write("odds.yaml", "parties: [A, B]\nodds: {file: odds.csv}\n")
    for command in (["simulate", "--shift", "A=1"], ["sweep"]):
        assert "no vote shares to shift" in cli(*command, "odds.yaml", status=2).stderr


def test_a_shift_moves_the_party_vote_of_a_list_house(cli, write):
    settings = "parties: [A, B, C]\nvotes: {national: {A: 50, B: 44, C: 6}}\nsimulations: 200\n"
    write("list.yaml", settings + "list_seats: {seats: 100}\n")
    cli("simulate", "list.yaml", "--shift", "C=-2,B=+2", "--out", "run")
    # C falls under the threshold, and 50 to 46 shares 100 seats as 52.08 to 47.92.
    assert table("run/seats.csv")["projection"].tolist() == [50, 44, 6]
    assert table("run/scenarios.csv")["projection"].tolist() == [52, 48, 0]


PIECES = ["ON", "QC", "A", "B", ":", "=", ",", ";", "-", "+", ".", " ", "3", "99", "A=3", "ON:B=-9"]


@pytest.fixture
def config(write):
    return from_shares(write)


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_shift_gives_a_result_or_a_refusal(config, text):
    arguments = ["simulate", config, f"--shift={text}", "--quiet"]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0 or (result.exit_code == 2 and "--shift" in result.stderr)


def test_a_region_goes_by_its_full_name_too(cli, write):
    config = from_shares(write, more="report: {regions: {ON: Ontario}}")
    cli("simulate", config, "--shift", "Ontario:A=-3,B=+3", "--out", "run")
    assert table("run/scenario_flips.csv")["riding"].tolist() == ["Élan", "Cedar"]
    twice = cli("simulate", config, "--shift", "Ontario:A=1,ON:A=1", status=2).stderr
    assert "A is shifted twice" in twice


def test_a_what_ifs_report_goes_with_it_but_another_runs_stays(cli, write):
    config = from_shares(write)
    cli("simulate", config, "--shift", "A=1", "--out", "run")
    cli("report", "run/scenarios/shift")
    cli("simulate", config, "--out", "run/scenarios/mine", "--report")
    cli("simulate", config, "--shift", "A=2", "--out", "run")
    assert [path.parent.name for path in Path("run").rglob("report.html")] == ["mine"]


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "--trace=Nowhere"],
        ["simulate", "--shift=Nowhere:A=1"],
        ["sweep", "--region=Nowhere"],
        ["query", "A wins Nowhere"],
    ],
)
def test_a_name_that_is_not_on_the_map_is_told_with_the_configs_faults(cli, write, command):
    config = from_shares(write, more="sede: 1\ncoalitions: {Left: [A, Z]}")
    error = cli(command[0], config, command[1], status=2).stderr
    assert all(part in error for part in ("3 problems", "sede", "'Z'", "'Nowhere'"))
