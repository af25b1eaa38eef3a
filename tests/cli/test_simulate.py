import hashlib
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from small_election import RIDINGS, contents, from_shares, table

import writsim
from writsim.cli.commands.init import EXAMPLES
from writsim.pipeline.draws import seat_draws

COLUMNS = {
    "seats": "party projection median mean mode low high",
    "outcomes": "outcome party probability label",
    "seat_distribution": "party seats probability",
    "regions": "region party projection median low high",
    "ridings": "riding_id riding region leader favourite probability label call rating",
    "riding_parties": "riding_id riding region party share wins probability label",
    "coalitions": "coalition probability label median low high",
    "seat_draws": "simulation A B C",
    "share_draws": "simulation riding_id A B C",
}
OUT = Path("out/election")


def test_the_run_folder(cli, write):
    config = from_shares(write, more="coalitions: {Left: [A, C]}")
    shown = cli("simulate", config, "--draws", "--trace", "05", "--seed", 7).stdout
    found = {name: table(OUT / f"{name}.csv") for name in COLUMNS}
    for name, columns in COLUMNS.items():
        assert list(found[name])[: len(columns.split())] == columns.split()
    draws, trace = found["seat_draws"], found["share_draws"]
    assert found["seats"].projection.tolist() == [3, 2, 0]
    assert found["seats"]["mean"].tolist() == pytest.approx(draws[list("ABC")].mean().tolist())
    assert found["outcomes"].probability[0] == (draws.A >= 3).mean()
    assert found["coalitions"].probability[0] == (draws.A + draws.C >= 3).mean()
    elm = found["riding_parties"].query("riding_id == '05'")
    assert elm.wins.tolist() == [(trace.A > trace.B).sum(), (trace.B > trace.A).sum()]
    assert trace.C.isna().all()
    assert (trace.A + trace.B).max() <= 100
    record = json.loads((OUT / "run.json").read_text())
    digest = hashlib.sha256(Path("election.csv").read_bytes()).hexdigest()
    assert (record["seed"], record["inputs"]["election.csv"]) == (7, digest)
    for words in ("if held today", "Seat Projection", "Majority", "Toss", "Closest races", "Cedar"):
        assert words in shown


def test_a_folder_replays_without_its_inputs_and_matches_the_api(cli, write):
    config = from_shares(write)
    cli("simulate", config, "--draws")
    direct = writsim.simulate(config)
    Path("election.csv").unlink()
    stored = writsim.read_run(OUT)
    assert (
        pd.concat(seat_draws(stored)).values.tolist()
        == table(OUT / "seat_draws.csv").values.tolist()
    )
    for name, found in direct.tables.items():
        pd.testing.assert_frame_equal(found, stored[name], check_dtype=False)


def test_json_and_quiet(cli, write):
    config = from_shares(write)
    assert json.loads(cli("simulate", config, "--json").stdout)["seats"][0]["projection"] == 3
    assert cli("simulate", config, "--quiet").output == ""


def test_text_stays_text(cli, write):
    ridings = RIDINGS.replace("Cedar", "=1+1").replace("Elm", "[red]E\x1b[2Jlm[/]")
    shown = cli("simulate", from_shares(write, ridings=ridings)).stdout
    assert "[red]E [2Jlm[/]" in shown
    assert "03,'=1+1,ON" in (OUT / "ridings.csv").read_text()
    assert writsim.read_run(OUT).ridings.riding[2] == "=1+1"


def test_stale_tables_go_and_the_users_files_stay(cli, write):
    config = from_shares(write)
    cli("simulate", config, "--draws")
    notes = write(OUT / "notes.csv", "mine")
    cli("simulate", config)
    assert not (OUT / "seat_draws.csv").exists()
    assert notes.read_text() == "mine"


def test_a_run_overwrites_neither_its_input_nor_a_strangers_file(cli, write, tmp_path):
    write("ridings.csv", RIDINGS)
    write("e.yaml", "parties: [A, B, C]\nridings: ridings.csv")
    assert "an input of this run" in cli("simulate", "e.yaml", "--out", ".", status=2).stderr
    write("mine/seats.csv", "mine")
    assert "already holds seats.csv" in cli("simulate", "e.yaml", "--out", "mine", status=2).stderr
    assert (tmp_path / "ridings.csv").read_text() == RIDINGS
    assert (tmp_path / "mine/seats.csv").read_text() == "mine"


def test_a_full_disk_leaves_the_last_run_whole(cli, write, monkeypatch):
    config = from_shares(write)
    cli("simulate", config)
    before = contents(OUT)

    def full(*args, **kwargs):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("numpy.savez", full)
    assert "No space left" in cli("simulate", config, "--seed", 1, status=2).stderr
    assert contents(OUT) == before


def test_a_move_that_was_cut_short_is_finished_by_the_next_reader(cli, write, monkeypatch):
    config = from_shares(write)
    cli("simulate", config, "--draws")
    with monkeypatch.context() as patch:
        patch.setattr("writsim.publish.safe_write._move_into_place", lambda folder: None)
        cli("simulate", config, "--seed", 1)
    (OUT / ".writsim-ready/seats.csv").replace(OUT / "seats.csv")
    assert writsim.read_run(OUT).config.seed == 1
    cli("simulate", config, "--seed", 1, "--out", "whole")
    assert contents(OUT) == contents(Path("whole"))


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_killed_run_leaves_the_last_run_whole(cli, write, sent, status):
    config = from_shares(write)
    cli("simulate", config)
    before = contents(OUT)
    command = [sys.executable, "-m", "writsim", "simulate", config, "--simulations=3e6", "--draws"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        while not (OUT / ".writsim-staging/seat_draws.csv").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(sent)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == status
    assert {name: contents(OUT)[name] for name in before} == before
    cli("simulate", config)
    assert contents(OUT) == before


def test_a_long_run_shows_progress(cli, write, monkeypatch):
    monkeypatch.setattr("writsim.cli.shared.PROGRESS_AFTER_SECONDS", 0)
    result = cli("simulate", from_shares(write), "--simulations", 6000)
    assert "6,000 of 6,000 (100%)" in result.stderr


@pytest.mark.parametrize("example", sorted(p.parent.name for p in EXAMPLES.glob("*/*.yaml")))
def test_every_example_runs_at_once_with_no_warning(cli, example):
    cli("init", "demo", "--example", example)
    cli("simulate", "demo/election.yaml", "--strict")
    assert table(OUT / "outcomes.csv").probability.sum() == pytest.approx(1)


def test_init_overwrites_nothing(cli, write):
    mine = write("demo/election.yaml", "name: mine")
    assert "already exists" in cli("init", "demo", status=2).stderr
    assert [path.read_text() for path in mine.parent.iterdir()] == ["name: mine"]


def test_help_and_the_plain_path_import_nothing_heavy(cli):
    cli("init", "demo")
    for arguments, heavy in (
        (["--help"], {"numpy", "pandas", "pydantic"}),
        (["simulate", "demo/election.yaml"], {"scipy", "matplotlib", "jinja2", "openpyxl"}),
    ):
        command = [sys.executable, "-X", "importtime", "-m", "writsim", *arguments]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert not heavy & {line.split("|")[-1].strip() for line in log.splitlines()}


def test_a_rivals_projection_runs(reference):
    parties = ["LPC", "CPC", "NDP", "BQ", "GPC", "PPC", "IND"]
    path = reference / "canada/projection-2025.csv"
    forecast = writsim.simulate({"parties": parties, "ridings": path})
    shares = pd.read_csv(path)[parties]
    clear = forecast.ridings.tied == 0
    assert (forecast.ridings.leader[clear] == shares.idxmax(axis=1)[clear]).all()
    assert forecast.seats.projection.sum() == 343


def test_the_api_reports_problems(write):
    config = from_shares(write)
    assert writsim.check(config) == []
    assert "Did you mean 'seed'" in writsim.check(config, sede=1)[0]
    with pytest.raises(writsim.InputError, match="<ridings>, line 2: shares total 30"):
        writsim.simulate(config, ridings=table("election.csv").assign(A=10, B=10, C=10))


@pytest.mark.parametrize(("old", "new"), [(",", ";"), ("\nA,", "\nAmber,")])
def test_an_edited_run_is_refused(cli, write, old, new):
    cli("simulate", from_shares(write))
    write(OUT / "seats.csv", (OUT / "seats.csv").read_text().replace(old, new))
    assert "damaged or edited" in cli("report", OUT, status=2).stderr
