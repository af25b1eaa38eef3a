import datetime
import io
import zipfile

import openpyxl
import pytest
from small_election import contents

from writsim import limits
from writsim.inputs import cells, dates

CONFIG = """
    as_of: 2025-01-01
    simulations: 200
    parties: {LPC: {name: Libéral}, CPC: {name: Conservative}, NA: }
    ridings: ridings.csv
"""
CLEAN = """\
riding_id,riding,region,turnout,LPC,CPC,NA
01,Île-des-Sœurs—Verdun,QC,41200,42.5,37.5,19
NA,"Bay, North",ON,980,55,45,
3,L’Érable,ON,12345,30.1,29.9,40
"""
FRENCH = CLEAN.replace(",", ";").replace("Bay;", "Bay,").replace(".", ",")
HEADER, BODY = CLEAN.split("\n", 1)


def workbook(percent=False, notes=False):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data") if notes else book.active
    sheet.append(["Projection"])
    sheet.append(HEADER.split(","))
    sheet.append([1, "Île-des-Sœurs—Verdun", "QC", 41200, 42.5, 37.5, 19])
    sheet.append(["NA", "Bay, North", "ON", 980, 55, 45, None])
    sheet.append([3, "L’Érable", "ON", 12345, 30.1, 29.9, 40])
    sheet["A3"].number_format = "00"
    for cell in sheet["E"][2:] if percent else ():
        cell.value, cell.number_format = cell.value / 100, "0.0%"
    book.save(data := io.BytesIO())
    return data.getvalue()


SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("Bay\t", "Bay,").encode("utf-16"),
    "cp1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "french excel": ("sep=;\n" + FRENCH.replace("41200", "41\xa0200")).encode("cp1252"),
    "percent signs": CLEAN.replace("42.5", "42.5%").replace("55", "55 %"),
    "thousands": CLEAN.replace("41200", '"41,200"').replace("12345", '"12,345"'),
    "fractions": CLEAN.replace("42.5,37.5,19", ".425,.375,.19")
    .replace("55,45", "0.55,0.45")
    .replace("30.1,29.9,40", "0.301,0.299,0.4"),
    "title and gaps": "My projection, by riding\n\n" + CLEAN.replace("\n", ",,\n,,,\n"),
    "case and padding": HEADER.swapcase().replace(",", " , ")
    + "\n"
    + BODY.replace("ON,9", " on ,9"),
    "everyday headers": "No.,Circonscription,Province,Total votes,liberal,Conservative %,NA\n"
    + BODY,
    "dash for blank": CLEAN.replace("45,\n", "45,-\n"),
    "excel": workbook(),
    "excel percentages": workbook(percent=True),
    "excel second sheet": workbook(notes=True),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it_gives_the_same_tables(cli, write, tmp_path, saved):
    write("election.yaml", CONFIG)
    runs = []
    for name, content in (("clean", CLEAN), ("saved", SAVED[saved])):
        write("ridings.csv", content)
        cli("simulate", "election.yaml", "--out", name)
        runs.append({k: v for k, v in contents(tmp_path / name).items() if k.endswith(".csv")})
    assert runs[0] == runs[1]
    assert "01,Île-des-Sœurs—Verdun,QC,LPC,42.5," in runs[0]["riding_parties.csv"].decode()


def test_every_problem_is_reported_at_once(cli, write):
    write(
        "election.yaml",
        """
        parties: [A, B]
        ridings: ridings.csv
        simulatons: 10
        errors:
          local: 0.03
          regional: {C: 2, A: {Mars: 3}}
        """,
    )
    write(
        "ridings.csv",
        """
        riding_id,riding,region,A,B,Green
        1,One,ON,50,50,
        1,Again,ON,50,50,
        2,Two,ON,40,30,30
        3,Three,ON,fifty,50,
        4,Four,,50,50,
        5,Five,ON,50,5,50,0,1
        6,Six,ON,-5,105,
        """,
    )
    message = cli("check", "election.yaml", status=2).stderr
    for expected in (
        "election.yaml, line 3, key simulatons: unknown key. Did you mean 'simulations'?",
        "line 5, key errors.local: 0.03 looks like a fraction",
        "errors.regional.C: unknown party 'C'",
        "errors.regional.A.Mars: unknown region 'Mars'",
        "ridings.csv, line 3: riding 1 is repeated from line 2",
        "line 4: shares total 70, not 90 to 103. Number columns that `parties` leaves out: Green",
        "line 5: A is 'fifty', which is not a number",
        "line 6: region is blank",
        "line 7: 8 cells under a header of 6",
        "line 8: A is -5",
    ):
        assert expected in message
    assert cli("simulate", "election.yaml", status=2).stderr == message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (HEADER, "no rows"),
        (b"\x00\x01\x02" * 50, "not a text file"),
        (b"PK\x03\x04 not a zip", "cannot be opened as a workbook"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (CLEAN.replace("region", "regoin"), "no region column"),
        (CLEAN.replace(",NA\n", ",Libéral\n"), "are both LPC"),
        (CLEAN.replace("CPC", "Tories"), "no column for CPC"),
        (CLEAN.replace("01,Î", '01,"Î').replace('"Bay, North"', "Bay"), "never closed"),
        (
            CLEAN.replace("55,45", "0.55,0.45"),
            "line 3: shares total 1, not 90 to 103. It looks like",
        ),
        (CLEAN.replace("55", "inf"), "not a number"),
        (CLEAN + "Source: our model\n", "line 5"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(cli, write, content, cause):
    write("election.yaml", CONFIG)
    write("ridings.csv", content)
    assert cause in cli("simulate", "election.yaml", status=2).stderr


def test_limits_on_tables(cli, write):
    write("election.yaml", CONFIG)
    path = write("ridings.csv", HEADER + "\n" + "1,x,ON,1,50,50,\n" * (limits.RIDINGS + 1))
    assert "limit of 50,000 ridings" in cli("check", "election.yaml", status=2).stderr
    write("ridings.csv", HEADER + "\n" * (limits.TABLE_LINES + 1))
    assert "limit of 4,000,000 lines" in cli("check", "election.yaml", status=2).stderr
    with path.open("wb") as file:
        file.truncate(limits.TABLE_BYTES + 1)
    assert "limit of 100 MB" in cli("check", "election.yaml", status=2).stderr
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/sharedStrings.xml", bytes(limits.TABLE_BYTES + 1))
    assert "unpacks to more" in cli("check", "election.yaml", status=2).stderr


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (["1,234", "950"], [1234, 950]),
        (["1.234", "950"], [1234, 950]),
        (["1.234", "9.5"], [1.234, 9.5]),
        (["1.234,5", "12"], [1234.5, 12]),
        (["1 234 567", "1’200"], [1234567, 1200]),
    ],
)
def test_thousands_marks_are_judged_by_column(column, expected):
    assert [cells.count(cell, cells.thousands_marks(column)) for cell in column] == expected


@pytest.mark.parametrize(
    "text",
    [
        "2025-04-21", "2025/4/21", "21/04/2025", "4/21/2025", "21.04.25", "April 21st, 2025",
        "21 avril 2025", "21-Apr-25", "Mon, 21 Apr. 2025", "2025-04-21T09:30:00Z", "20250421",
        "45768",
    ],
)  # fmt: skip
def test_dates_as_people_type_them(text):
    assert set(dates.readings(text).values()) == {datetime.date(2025, 4, 21)}


@pytest.mark.parametrize("text", ["April 21", "2025-02-30", "21 jui 2025", "soon", "2025", ""])
def test_what_is_not_a_date(text):
    assert not dates.readings(text)


@pytest.mark.parametrize(
    "text", ["Sept 24-27", "24–27 Sept", "Sept. 10 to 14", "9/24-27", "10-12/09"]
)
def test_days_of_a_month_are_no_year(text):
    assert not dates.readings(text)
    assert not dates.span(text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Sept 1-4, 2026", "2026-09-01"),
        ("1–4 Sep 2026", "2026-09-01"),
        ("du 1er au 4 septembre 2026", "2026-09-01"),
        ("Aug. 30 to Sept. 4, 2026", "2026-08-30"),
        ("30 Aug – 4 Sep 2026", "2026-08-30"),
        ("2026-08-30 - 2026-09-04", "2026-08-30"),
        ("Dec 29–Sep 4, 2026", "2025-12-29"),
        ("Dec 30, 2025 – Sep 4, 2026", "2025-12-30"),
    ],
)
def test_a_range_of_dates(text, first):
    days = [str(*set(dates.readings(end).values())) for end in dates.span(text)]
    assert days == [first, "2026-09-04"]
