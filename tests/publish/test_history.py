import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from small_election import from_polls, from_shares, table

import writsim
from writsim.publish.history import read_history

HISTORY = Path("history.csv")
# Records the history's first date again under other dates, and dies mid-write if it is told to.
WRITER = """
import os, sys
from pathlib import Path
from writsim.publish import history

path = Path("history.csv")
rows = history.read_history(path).head(3)
if "die" in sys.argv:
    history.write_csv = lambda table, to: (to.write_text("as_of,par"), os._exit(9))
print(flush=True)
input()
for day in range(1, 11):
    history.record(path, rows.assign(as_of=f"2025-{sys.argv[1]}-{day:02}"))
"""


@pytest.fixture
def night(cli, write):
    from_shares(write)

    def night(day, *options, status=0):
        arguments = ["election.yaml", "--as-of", day, "--history", HISTORY, "--out", "run"]
        return cli("simulate", *arguments, *options, status=status)

    return night


def run_writers(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, *a], **pipes) for a in arguments]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:  # all are loaded, and now start together
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    return [writer.communicate() and writer.returncode for writer in writers]


def test_each_date_has_one_set_of_rows_from_its_latest_run(night):
    night("2025-04-02")
    night("2025-04-01")
    night("2025-04-01", "--seed", "7", "--shift", "A=-20")
    history = table(HISTORY)
    assert history["as_of"].tolist() == ["2025-04-01"] * 3 + ["2025-04-02"] * 3
    assert history["mean"].tolist()[:3] == table("run/seats.csv")["mean"].tolist()
    assert history["majority"].tolist()[:3] == table("run/outcomes.csv")["probability"].tolist()[:3]
    assert history["vote"].tolist()[:3] == [42.8, 44.2, 13.0]
    assert set(history["format_version"]) == {1}
    assert set(writsim.read_run("run").past_runs["as_of"]) == {"2025-04-01"}


def test_writers_at_once_and_one_killed_midway_lose_no_row(night):
    night("2025-04-01")
    assert run_writers(["05"], ["06", "die"], ["07"]) == [0, 9, 0]
    assert read_history(HISTORY)["as_of"].value_counts().tolist() == [3] * 21


def test_a_history_that_a_spreadsheet_saved_keeps_its_rows_and_notes(night):
    night("2025-04-13")
    clean = read_history(HISTORY)
    saved = table(HISTORY).assign(as_of="13/04/2025", note=["débat", "", ""])
    saved["majority"] = [f"{100 * chance:.2f} %".replace(".", ",") for chance in saved["majority"]]
    saved.to_csv(HISTORY, sep=";", decimal=",", index=False, encoding="cp1252")
    night("2025-04-14")
    pd.testing.assert_frame_equal(read_history(HISTORY).head(3).drop(columns="note"), clean)
    night("2025-04-13")
    assert read_history(HISTORY)["note"].tolist() == ["débat"] + [""] * 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",400,1\n", ",400,2\n", "newer writsim"),
        ("as_of,", "day,", "no as_of column"),
        (",median,", ",middle,", "lost its median"),
        (",B,2,", ",B,two,", "line 3: projection is 'two'"),
        (",B,2,", ",B,,", "line 3: projection should be a whole number"),
        (",B,", ",A,", "also on line 2"),
    ],
)
def test_a_damaged_history_is_left_as_it_is(night, old, new, cause):
    night("2025-04-01")
    HISTORY.write_text(damaged := HISTORY.read_text().replace(old, new))
    assert cause in night("2025-04-02", status=2).stderr
    assert HISTORY.read_text() == damaged
    assert str(writsim.read_run("run").config.as_of) == "2025-04-01"


def test_another_forecast_does_not_slip_into_a_history(night, write):
    HISTORY.touch()
    night("2025-04-01")
    before = HISTORY.read_bytes()
    assert "rows of 'Test'" in night("2025-04-01", "--set=name=Other", "--strict", status=3).stderr
    from_shares(write, ridings="riding_id,riding,region,X,Y\n1,Elm,ON,60,40\n")
    assert "another election" in night("2025-04-02", "--set=parties=[X, Y]", status=2).stderr
    assert HISTORY.read_bytes() == before


def test_a_backfill_is_the_runs_that_each_night_would_have_made(cli, night, write):
    from_polls(write)
    night("2025-04-03", "--backfill", "2025-04-01")
    for day in (1, 2, 3):
        cli("simulate", "election.yaml", f"--as-of=2025-04-0{day}", "--history=nightly.csv")
    assert HISTORY.read_bytes() == Path("nightly.csv").read_bytes()
    votes = table(HISTORY).query("party == 'A'")["vote"].tolist()
    assert votes[0] == votes[1] == pytest.approx(55, abs=0.5)  # the second poll had not ended
    assert votes[2] < 50


def test_a_backfill_that_cannot_be_true_is_refused(cli, night, write):
    assert "no `polls`" in night("2025-04-03", "--backfill=2025-04-01", status=2).stderr
    config = from_polls(write)
    assert "Add --history" in cli("simulate", config, "--backfill=2025-04-01", status=2).stderr
    assert "is after" in night("2025-04-03", "--backfill=2025-04-09", status=2).stderr
    assert "limit" in night("2025-04-03", "--backfill=1925-04-01", status=2).stderr
    assert "last being 2025-03-31" in night("2025-04-03", "--backfill=2025-03-29", status=2).stderr
    assert not HISTORY.exists()


def test_a_history_that_cannot_be_written_is_refused_before_the_run_is(cli, write):
    config = from_shares(write)
    error = cli("simulate", config, "--history=election.csv/h.csv", "--out=run", status=2).stderr
    assert "not a folder that you can write in" in error
    assert not Path("run").exists()


def test_a_preview_never_replaces_a_nights_forecast(night):
    night("2025-04-01")
    before, riding = HISTORY.read_bytes(), table("run/ridings.csv")["riding_id"].iloc[0]
    assert "a preview" in night("2025-04-01", "--set", f"only=[{riding}]", status=2).stderr
    assert HISTORY.read_bytes() == before
