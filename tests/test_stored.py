"""What a released version saved still opens, whole. The files in stored/ are never regenerated."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import writsim
from writsim.pipeline.draws import seat_draws

VERSIONS = sorted((Path(__file__).parent / "stored").iterdir())


@pytest.mark.parametrize("stored", VERSIONS, ids=lambda path: path.name)
def test_a_stored_config_run_and_history_open(cli, stored):
    shutil.copytree(stored, "old")
    run = writsim.read_run("old/run")
    assert run.seats.projection.tolist() == [2, 1, 0]
    assert (
        run.tables.keys() == json.loads(Path("old/run/run.json").read_text())["text_columns"].keys()
    )
    replayed = pd.concat(seat_draws(run))
    assert replayed.values.tolist() == pd.read_csv("old/run/seat_draws.csv").values.tolist()
    cli("report", "old/run")
    cli("simulate", "old/election.yaml", "--as-of", "2026-10-01", "--history", "old/history.csv")
    assert pd.read_csv("old/history.csv").as_of.unique().tolist() == ["2026-09-30", "2026-10-01"]
    cli("diff", "old/run", "out/election")
