"""What the report says and writes, through the command line."""

import html
import re
import string
import tomllib
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

CONFIG = "parties: [Red, Blue, Gold]\nridings: ridings.csv\nas_of: 2030-05-01\n"
RED, BLUE, GOLD, EVEN = "90,5,5", "5,90,5", "5,5,90", "50,50,"


def text(folder, section=None):
    """The words on the page, or in one section of it."""
    page = Path(folder, "report.html").read_text(encoding="utf-8")
    if section:
        page = re.search(f'<section id="{section}">.*?</section>', page, re.S)[0]
    page = re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", page, flags=re.S)
    return re.sub(r"[ \n]+", " ", html.unescape(page))


def charts(folder):
    return {path.stem for path in Path(folder, "charts").glob("*.svg")}


@pytest.fixture
def simulate(cli, write):
    def simulate(shares, *options, config=""):
        rows = [f"{n},Place {n},{'NS'[n % 2]},{row}\n" for n, row in enumerate(shares, 1)]
        write("ridings.csv", "riding_id,riding,region,Red,Blue,Gold\n" + "".join(rows))
        return cli(
            "simulate", write("e.yaml", CONFIG + config), "--out", "run", "--quiet", *options
        )

    return simulate


def test_the_page_is_small_and_each_chart_is_saved_twice(canada):
    assert (canada / "report.html").stat().st_size < 2_000_000
    assert charts(canada) == {"parliament", "seats", "coalitions", "regions", "map"}
    for name in charts(canada):
        assert f'id="chart-{name}"' in (canada / "report.html").read_text(encoding="utf-8")
        with Image.open(canada / f"charts/{name}.png") as picture:
            assert picture.width > 1000
            assert (0xD7, 0x19, 0x20, 255) in {c for _, c in picture.getcolors(1 << 20)}


def test_the_figures_are_the_runs_own(canada):
    liberal = pd.read_csv(canada / "seats.csv").iloc[0]
    figures = "Liberal {projection} {median} {low}–{high}".format(**liberal)
    assert figures in text(canada, "projection")
    assert f"{pd.read_csv(canada / 'outcomes.csv')['label'][0]} Liberal majority" in text(canada)
    ontario = pd.read_csv(canada / "regions.csv").query("region == 'ON'").iloc[0]
    assert "Ontario 122 seats LPC {projection} ({low}–{high})".format(**ontario) in text(canada)
    assert pd.read_csv(canada / "tipping_points.csv")["riding"][0] in text(canada, "tipping")
    assert "172 for a majority" in text(canada, "seats")
    assert "Forecast for election day, April\xa028, 2025" in text(canada)


def test_french_has_its_own_numbers_and_names(canada):
    french = text(canada.parent / "french")
    share = pd.read_csv(canada / "votes.csv").query("region == 'QC' and party == 'BQ'")["share"]
    assert f"{share.item():.1f}\xa0%".replace(".", ",") in french
    assert not re.search(r"\d%|\d\.\d+\s%|\b(seats?|ridings?|majority)\b", french)
    assert "Colombie-Britannique" in french
    assert "28\xa0avril 2025" in french


def test_both_languages_have_every_phrase_and_fill_in_the_same_figures():
    def blanks(language):
        path = files("writsim.publish.voice") / f"{language}.toml"
        sections = tomllib.loads(path.read_text(encoding="utf-8"))
        return {
            (section, key): {
                name
                for _, name, _, _ in string.Formatter().parse(phrase)
                if name and not re.fullmatch("(de_)?(seat|riding)s?", name, re.I)
            }
            for section, phrases in sections.items()
            for key, phrase in phrases.items()
            if section != "words"
        }

    assert blanks("en") == blanks("fr")


@pytest.mark.parametrize(
    ("shares", "title"),
    [
        ([RED, RED, BLUE], "Red very likely to win a majority of seats"),
        ([RED, "47.5,52.5,", BLUE], "Too close to call: Blue or Red"),
        ([RED, "45,55,", BLUE], "Blue likely to win a majority of seats"),
        ([RED, RED, BLUE, GOLD], "Red very likely to win the most seats, but probably not a"),
        (
            [RED] * 3 + [EVEN, BLUE, GOLD],
            "Red very likely to win the most seats, with a majority in",
        ),
    ],
)
def test_the_headline_follows_the_odds(simulate, shares, title):
    # A lead of 5 wins 69% of the time at these errors, and a lead of 10 wins 84%.
    simulate(shares, "--report", config="errors: {regional: 4.5, local: 3.5}")
    assert title in text("run")
    assert not re.search(r"[^\d.](0|100)% (chance|for)", text("run"))


def test_a_preview_has_joint_odds_and_no_majority(simulate):
    simulate([RED, EVEN, BLUE, GOLD], "--report", config="only: [1, 2]")
    assert "majority" not in text("run").lower()
    assert "Red 2" in text("run", "joint")
    assert "Red 1, Blue 1" in text("run", "joint")
    assert charts("run") == {"seats", "riding-1", "riding-2"}


def test_a_single_riding_is_told_as_one_race(simulate):
    simulate([BLUE], "--report", "--simulations", "1")
    assert "Blue very likely to win Place 1" in text("run")
    assert "majority" not in text("run").lower()


def test_scenarios_stand_beside_the_main_run(simulate):
    simulate([RED, "52,48,", BLUE], "--report", "--shift", "N:Red=-2.5,Blue=+2.5")
    shown = text("run", "scenarios")
    assert "Main forecast 2 1 N: Red\xa0−2.5, Blue\xa0+2.5 1 −1 2 +1" in shown
    assert "Place 2 Red Blue" in shown


def test_a_what_ifs_own_report_says_what_it_is_in_french(simulate, cli):
    names = "name: Test\nreport: {language: fr, french: {Test: Essai, Slump: Recul}}\n"
    simulate([RED, BLUE], config=names + "scenarios: {Slump: Red=-1}")
    assert "Warning" not in cli("report", "run/scenarios/slump").stderr
    assert "Essai (scénario\xa0: Recul)" in text("run/scenarios/slump")


def test_a_shift_too_small_for_plain_printing_is_still_reported(simulate):
    simulate([RED, BLUE], "--report", "--shift", "Red=0.00001")
    assert "Red\xa0+0.00001" in text("run", "scenarios")


def test_the_trend_ends_at_this_run_whatever_the_history_holds(simulate, cli):
    for day in ("2030-04-01", "2030-05-01", "2030-06-01"):
        simulate([RED] * 3, "--history", "past.csv", "--as-of", day)
    simulate([RED, RED, BLUE])
    cli("report", "run", "--history", "past.csv")
    assert {"history-seats", "history-odds"} <= charts("run")
    assert "Red 2 Blue 1" in text("run", "history")
    assert "Jun" not in text("run", "history")
    cli("report", "run")
    assert "history-seats" not in charts("run")


def test_the_report_needs_only_the_run_and_repeats_exactly(simulate, cli, write):
    layout = write("tiles.csv", "riding_id,col,row\n1,0,0\n2,5,0\n3,0,1\n")
    simulate([RED, EVEN, BLUE], config="report: {layout: tiles.csv}")
    for path in (layout, Path("ridings.csv"), Path("e.yaml")):
        path.unlink()
    for out in ("a", "b"):
        cli("report", "run", "--out", out, "--riding", "place 2")
    a, b = ({p.name: p.read_bytes() for p in Path(out).rglob("*.*")} for out in "ab")
    assert a == b
    assert "riding-2.png" in a
    tiles = re.findall(r'x="([\d.]+)" y="[\d.]+" data-riding="(\d)"', a["report.html"].decode())
    assert {int(riding): float(x) for x, riding in tiles} == {0: 12, 1: 132, 2: 24}


def test_every_problem_is_told_at_once_and_nothing_is_written(simulate, cli, write):
    simulate([RED, BLUE])
    write("tiles.csv", "riding_id,col,row\n1,0,0\n")
    options = "--layout", "tiles.csv", "--history", "none.csv", "--riding", "Nowhere"
    message = cli("report", "run", *options, status=2).stderr
    for part in ("3 problems", "no tile for Place 2", "none.csv", "Nowhere"):
        assert part in message
    assert not Path("run/report.html").exists()
    assert "not a run folder" in cli("report", ".", status=2).stderr


def test_a_name_that_matches_nothing_is_a_warning_that_stops_a_strict_run(simulate, cli):
    simulate([RED, BLUE], config="report: {regions: {N: North, Z: South}, french: {Nrth: Nord}}")
    message = cli("simulate", "e.yaml", "--report", "--strict", "--out=new", status=3).stderr
    assert not Path("new").exists()
    assert "report.regions: nothing in this run is called 'Z'" in message
    assert "Did you mean 'North'?" in message


def test_the_poll_trend_is_charted_in_the_reports_language(cli, write):
    rows = [
        f"Firm {day % 3},2030-04-{day:02},1000,{55 + day % 2},{45 - day % 2}"
        for day in range(1, 30, 2)
    ]
    write("polls.csv", "\n".join(["pollster,date,sample_size,Red,Blue", *rows]))
    config = """
        parties: [Red, Blue]
        as_of: 2030-05-01
        polls: {file: polls.csv, method: trend}
        list_seats: {seats: 10}
        report: {language: fr, french: {Red: Rouge}}
    """
    cli("simulate", write("e.yaml", config), "--out", "run", "--report")
    assert "trend" in charts("run")
    assert "Rouge 56,0\xa0%" in text("run", "polls")


def test_the_method_tells_of_unpolled_regions_only_where_there_are_some(cli, write):
    rows = "1,X,N,A,600\n1,X,N,B,400\n2,Y,S,A,400\n2,Y,S,B,600"
    write("r.csv", f"riding_id,riding,region,party,votes\n{rows}")
    write("e.yaml", "parties: [A, B]\nbaseline: r.csv\nvotes: {N: {A: 55, B: 45}}")
    for more, told in (("national", True), ("S", False)):
        cli("simulate", "e.yaml", f"--set=votes.{more}={{A: 50, B: 50}}", "--out=run", "--report")
        assert ("no polls of its own" in text("run", "method")) == told


def test_list_seats_without_ridings(cli, write):
    write("e.yaml", "parties: [A, B]\nvotes: {national: {A: 70, B: 30}}\nlist_seats: {seats: 10}")
    cli("simulate", "e.yaml", "--out", "run", "--report")
    assert "A 7" in text("run", "projection")
    assert "riding" not in text("run").lower()
    assert charts("run") == {"parliament", "seats"}


@pytest.mark.parametrize(
    ("example", "english", "french"),
    [
        (
            "electoral-college",
            ["270 of 538 electoral votes", "Mode", "Two-party"],
            "grands électeurs",
        ),
        ("new-zealand", ["5% threshold", "Neither side", "With overhang"], "seuil de 5\xa0%"),
        ("bookmakers", ["bookmakers’ odds"], "preneurs de paris"),
    ],
)
def test_other_systems(cli, example, english, french):
    cli("init", "demo", "--example", example)
    cli("simulate", "demo/election.yaml", "--out", "run", "--report")
    assert [phrase for phrase in english if phrase not in text("run")] == []
    assert "riding" not in text("run").lower()
    cli("report", "run", "--language", "fr")
    assert french in text("run")
    if example == "bookmakers":
        assert "no vote shares" in cli("report", "run", "--riding", "Coast Oak", status=2).stderr
