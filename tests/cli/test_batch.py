import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from small_election import contents, from_polls, from_shares, table

EVERYTHING = ["--format=xlsx,parquet,json,csv-fr,wide", "--draws", "--shift=A=1"]


@pytest.fixture
def configs(write):
    return [from_shares(write, name, f"seed: {seed}\n") for seed, name in enumerate("ab")]


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


def test_each_run_is_what_its_own_command_writes(cli, configs):
    cli("simulate", *configs, *EVERYTHING, "--out", "batch")
    cli("simulate", "b.yaml", *EVERYTHING, "--out", "alone")
    assert contents(Path("batch/b")) == contents(Path("alone"))
    comparison = table("batch/comparison.csv")
    assert comparison["config"].tolist() == list("aaabbb")
    assert comparison["mean"].tolist()[3:] == table("alone/seats.csv")["mean"].tolist()
    assert Path("batch/wide/comparison.csv").read_text() == "config,A,B,C\na,3,2,0\nb,3,2,0\n"


def test_a_bad_config_stops_no_other_and_leaves_the_comparison(cli, write, configs):
    cli("simulate", *configs, "--out", "batch")
    write("a.yaml", "parties: [A, B]\nridingz: a.csv\n")
    result = cli("simulate", *configs, "gone.yaml", "--out", "batch", "--json", status=2)
    assert [bool(run["error"]) for run in json.loads(result.stdout)] == [True, False, True]
    assert set(table("batch/comparison.csv")["config"]) == {"b"}
    for said in ("a.yaml, line 2", "batch/a still holds an earlier run", "2 of 3 configs failed"):
        assert said in result.stderr


def test_strict_holds_back_only_the_configs_that_warn(cli, write, configs):
    stale = from_polls(write)
    batch = "simulate", stale, "a.yaml", "--as-of=2026-01-01", "--out=batch"
    cli(*batch, "--strict", status=3)
    assert [path.parent.name for path in Path("batch").glob("*/run.json")] == ["a"]
    cli(*batch)
    assert "election still holds an earlier run" in cli(*batch, "--strict", status=3).stderr


@pytest.mark.parametrize(("send", "sent"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_a_batch_that_is_interrupted_ends_with_its_workers(write, send, sent):
    endless = [from_shares(write, name) for name in "bcdefgh"]
    for config in map(Path, endless):
        config.write_text(config.read_text().replace("400", "100000000"))
    command = [sys.executable, "-m", "writsim", "simulate", from_shares(write, "a"), *endless]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as batch:
        while not Path("out/a/manifest.json").exists() and batch.poll() is None:
            time.sleep(0.01)
        send(batch.pid, sent)
        try:  # the pipe stays open for as long as any worker lives
            said = batch.communicate(timeout=30)[1]
        finally:
            batch.kill()
    assert (batch.returncode, b"Traceback" in said) == (130, False)
    assert table("out/a/seats.csv")["projection"].tolist() == [3, 2, 0]


def test_configs_never_share_a_folder(cli, write):
    configs = [from_shares(write, f"{folder}/election") for folder in ("east", "west")]
    cli("simulate", *configs, from_shares(write, "own", "output: mine\n"))
    runs = {path.parent.as_posix() for path in Path().rglob("run.json")}
    assert runs == {"out/east-election", "out/west-election", "mine"}
    error = cli("simulate", "own.yaml", "own.yaml", "--history=h.csv", status=2).stderr
    assert "would all be written to" in error
    assert "a history follows one config" in error


def test_a_cluster_gives_the_same_bytes(cli, write, configs, cluster):
    # The workers started in another folder, so they could not find these files by name.
    there = ["--scheduler", cluster.scheduler_address]
    backfill = [from_polls(write), "--as-of=2025-04-03", "--backfill=2025-04-01"]
    for out, where in (("here", []), ("there", there)):
        cli("simulate", *configs, *EVERYTHING, "--out", out, *where)
        cli("simulate", *backfill, "--history", f"{out}/h.csv", "--out", f"{out}/night", *where)
    assert contents(Path("there")) == contents(Path("here"))
    assert cluster.scheduler.n_tasks == 2 + 3


def test_a_cluster_that_does_not_answer_is_refused(cli, configs, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("writsim.publish.simulate.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        error = cli("simulate", *configs, "--scheduler", address, status=2).stderr
    assert "no Dask scheduler answers" in error
