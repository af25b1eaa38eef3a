import csv
import io
from contextlib import suppress

import openpyxl
import pytest
from agency_samples import FEED, QUEBEC, TABLE_12, TRANSPOSITION
from hypothesis import given, settings
from hypothesis import strategies as st

from writsim.inputs.agencies.federal_parties import party_codes, split_candidates
from writsim.inputs.agencies.formats import read_count
from writsim.problems import InputError, Problems


def read(content, problems=None):
    data = content.encode() if isinstance(content, str) else content
    return read_count(data, "file", problems or Problems()).table


def rows(content, *columns):
    return read(content)[list(columns)].values.tolist()


def test_table_12_parts_name_incumbency_and_party():
    assert read(TABLE_12).drop(columns="party_name").values.tolist() == [
        ["24001", "North Lake", "QC", "QC", "BQ", "Aimée Une", 4000, 1],
        ["24001", "North Lake", "QC", "QC", "IND", "Cy Three", 2500, 0],
        ["24001", "North Lake", "QC", "QC", "IND", "Di Four", 2000, 0],
        ["24001", "North Lake", "QC", "QC", "LPC", "Bo Green", 1500, 0],
        ["46001", "Plain--Field", "SKMB", "MB", "CPC", "Ed van Five", 7500, 0],
        ["46001", "Plain--Field", "SKMB", "MB", "NDP", "Flo Six", 2500, 1],
    ]


def test_the_feed_keeps_the_last_stage_wherever_it_is_listed():
    assert rows(FEED, "party", "candidate", "votes", "region") == [
        ["LPC", "Al One", 501, "QC"],
        ["BQ", "Bo B. Two", 499, "QC"],
        ["GPC", "Cy Three", 70, "NORTH"],
    ]
    assert read(FEED, problems := Problems())["incumbent"].isna().all()
    assert "file: results are only preliminary in Far Hill." in problems.warnings


def test_a_transposition_is_summed_by_new_riding():
    assert rows(TRANSPOSITION, "riding_id", "party", "votes") == [
        ["35001", "LPC", 105],
        ["35001", "OTH", 45],
    ]


def test_two_quebec_parties_with_one_abbreviation_stay_apart():
    assert rows(QUEBEC, "party", "votes") == [["PCQ2", 40], ["PCQ", 30], ["IND", 25], ["IND", 24]]
    assert "province" not in read(QUEBEC)


def test_new_parties_are_parted_from_names_and_never_take_a_known_code():
    cells = [
        "Al de la One Progressive Conservative/Progressiste-conservateur",
        "Bo Two Progressive Conservative/Progressiste-conservateur",
        "Cy J. Three ** Lake People Club/Club du lac",
        "Di Q. Four newparty.ca/newparty.ca",
    ]
    people, inferred = split_candidates(cells)
    assert people == [
        ("Al de la One", "Progressive Conservative"),
        ("Bo Two", "Progressive Conservative"),
        ("Cy J. Three", "Lake People Club"),
        ("Di Q. Four", "newparty.ca"),
    ]
    codes = party_codes([*inferred, "Pie Club"])
    assert codes == {
        "Lake People Club": "LPC2",
        "Pie Club": "PC",
        "Progressive Conservative": "PC2",
        "newparty.ca": "NC",
    }


@pytest.mark.parametrize(
    ("text", "delimiter"), [(TABLE_12, ","), (FEED, "\t"), (TRANSPOSITION, ",")]
)
def test_a_file_saved_again_by_excel_imports_the_same(text, delimiter):
    grid = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    width = max(map(len, grid))
    french = io.StringIO()
    csv.writer(french, delimiter=";").writerows(
        [cell.replace(".", ",") if cell[:1].isdigit() else cell for cell in row]
        + [""] * (width - len(row))
        for row in grid
    )
    book, workbook = openpyxl.Workbook(), io.BytesIO()
    for row in grid:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(workbook)
    for saved in (french.getvalue().encode("cp1252"), text.encode("utf-16"), workbook.getvalue()):
        assert read(saved).equals(read(text))


def test_every_bad_row_is_named_at_once():
    text = TABLE_12.replace(",4000,", ",,").replace("46001,Ed", "99001,Ed")
    with pytest.raises(InputError) as error:
        read(text.replace(" Liberal/Libéral", ""))
    assert sorted(problem[:12] for problem in error.value.problems) == [
        "file, line 2",
        "file, line 3",
        "file, line 6",
    ]


def test_a_repeated_row_is_refused_and_a_missing_one_is_noticed():
    lines = TABLE_12.splitlines(keepends=True)
    with pytest.raises(InputError, match="line 8: BQ in North Lake is also at file, line 2"):
        read(TABLE_12 + lines[1])
    read("".join(lines[:-1]), problems := Problems())
    assert any("Plain--Field do not give the file's own" in text for text in problems.warnings)


PIECES = st.sampled_from(
    ["", ",", '"', "\n", "\t", "/", "**", "-1", "1e99", "1.5", "nan", "null", "{", "[]", "\\ud800"]
)


@settings(max_examples=400)
@given(
    st.sampled_from([TABLE_12, FEED, TRANSPOSITION, QUEBEC]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), PIECES | st.text()), max_size=3),
)
def test_a_damaged_file_gives_a_table_or_a_message(text, edits):
    for place, length, piece in edits:
        start = int(place * len(text))
        text = text[:start] + piece + text[start + length :]
    with suppress(InputError):
        count = read_count(text.encode(), "file", Problems())
        assert (count.table["votes"] >= 0).all()
        assert 0 < count.standings()["seats"].sum() <= count.table["riding_id"].nunique()


@given(st.sampled_from([b"", b"{", b"PK\x03\x04", b"\xff\xfe"]), st.binary())
def test_other_bytes_give_a_message(start, data):
    with pytest.raises(InputError, match=r"^(file|\d+ problems)"):
        read(start + data)
