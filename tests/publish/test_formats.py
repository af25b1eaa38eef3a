import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from small_election import RIDINGS, from_shares, table

NAMES = ["Élan", "=1+1", "</script><b>x", "#N/A", "a;b"]


@pytest.fixture
def run(cli, write):
    ridings = RIDINGS
    for plain, name in zip(["Birch", "Cedar", "Dune", "Elm"], NAMES[1:], strict=True):
        ridings = ridings.replace(plain, name)
    config = from_shares(write, ridings=ridings)
    cli("simulate", config, "--out=run", "--format=Excel,json,parquet", "--format=csv-fr wide")
    return Path("run")


def test_the_workbook_holds_every_table_with_text_as_text(run):
    book = openpyxl.load_workbook(run / "tables.xlsx")
    assert set(book.sheetnames) == {path.stem for path in run.glob("*.csv")}
    ids, names = (list(book["ridings"][column])[1:] for column in "AB")
    assert [cell.value for cell in names] == NAMES
    assert {cell.data_type for cell in ids + names} == {"s"}
    assert ids[0].value == "01"
    seats = pd.read_excel(run / "tables.xlsx", sheet_name="seats")
    pd.testing.assert_frame_equal(seats, table(run / "seats.csv"))
    with zipfile.ZipFile(run / "tables.xlsx") as parts:
        assert {part.date_time[0] for part in parts.infolist()} == {1980}


def test_json_and_parquet_keep_names_and_numbers(run):
    as_json = pd.DataFrame(json.loads((run / "tables.json").read_bytes())["ridings"])
    for ridings in (as_json, pd.read_parquet(run / "parquet/ridings.parquet")):
        assert ridings["riding"].tolist() == NAMES
        assert ridings["riding_id"][0] == "01"
        assert ridings["probability"].tolist() == table(run / "ridings.csv")["probability"].tolist()


def test_french_csv_has_a_mark_semicolons_and_decimal_commas(run):
    data = (run / "csv-fr/riding_parties.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfriding_id;riding;")
    assert "01;Élan;ON;A;45,0;" in data.decode()
    assert ";'=1+1;" in data.decode()
    assert ';"a;b";' in data.decode()


def test_wide_tables_have_a_column_for_each_party(run):
    lines = (run / "wide/riding_shares.csv").read_text().splitlines()
    assert (lines[0], lines[-1]) == ("riding_id,riding,region,A,B,C", "05,a;b,QC,48,52,")
    distribution = table(run / "wide/seat_distribution.csv").set_index("seats")
    assert distribution.sum().tolist() == pytest.approx([1, 1, 1])


def test_a_plain_run_imports_no_feature_that_it_was_not_asked_for(write):
    code = "import sys, writsim.cli as c; c.main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", code, "simulate", from_shares(write), "--quiet"]
    loaded = set(subprocess.check_output(command, text=True).split())
    features = "history formats simulate.batch simulate.workers report headlines terminal"
    unwanted = {f"writsim.publish.{name}" for name in features.split()}
    assert "writsim.publish.run_folder" in loaded
    assert not loaded & {*unwanted, "writsim.pipeline.scenarios", "openpyxl", "distributed", "rich"}
