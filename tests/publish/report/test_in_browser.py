"""The page as a reader meets it, in Chromium."""

import csv
import json
from xml.etree import ElementTree

import pandas as pd
import pytest
from small_election import from_shares

ROWS = "#races tbody tr"
HOSTILE = "</script><b>x"


def names(page):
    return page.locator(f"{ROWS} th").all_text_contents()


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("edition", ["run", "french"])
def test_nothing_spills_off_the_screen_and_chart_labels_stay_legible(canada, visit, edition, width):
    page = visit(canada.parent / edition, width)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    labels = page.locator("figure text:not(defs *)").evaluate_all("""all => all.map(text => {
        const {left, right, top, bottom} = text.getBoundingClientRect();
        return {text: text.textContent, left, right, top, bottom};
    })""")
    assert len(labels) > 80
    assert [x for x in labels if x["left"] < 0 or x["right"] > width] == []
    assert min(label["bottom"] - label["top"] for label in labels) >= 11
    collisions = [
        (one["text"], other["text"])
        for place, one in enumerate(labels)
        for other in labels[:place]
        if min(one["right"], other["right"]) > max(one["left"], other["left"])
        and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 4
    ]
    assert collisions == []


def test_no_headline_card_breaks_a_word_on_a_phone(canada, visit):
    cards = visit(canada.parent / "french", 390).locator(".odds li")
    assert "(Conservateur)" in " ".join(cards.all_text_contents())
    spilt = """all => all.filter(card => {
        card.style.overflowWrap = "normal";
        const words = document.createRange();
        words.selectNodeContents(card.lastChild);
        return words.getBoundingClientRect().right > card.getBoundingClientRect().right - 12;
    }).length"""
    assert cards.evaluate_all(spilt) == 0


def test_a_long_party_name_fits_a_phone(cli, write, visit, tmp_path):
    name = "The Very Long Named Alliance of Farmers, Fishers and Foresters"
    cli("simulate", from_shares(write), f"--set=parties.A.name={name}", "--out=run", "--report")
    page = visit(tmp_path / "run", 390)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#tipping .scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_ridings_can_be_searched_filtered_and_sorted(canada, visit):
    ridings, page = pd.read_csv(canada / "ridings.csv"), visit(canada)
    assert names(page)[0] == ridings.loc[ridings["probability"].idxmin(), "riding"]
    page.fill("[name=search]", "trois rivieres")
    assert names(page) == ["Trois-Rivières"]
    page.fill("[name=search]", "no such place")
    assert page.inner_text("#count") == "Nothing matches."
    page.fill("[name=search]", "")
    page.click("#more")
    assert len(names(page)) == 343

    for name, value in {"region": "QC", "party": "BQ", "call": "Lean"}.items():
        page.select_option(f"[name={name}]", value)
    wanted = ridings.query("region == 'QC' and rating == 'BQ Lean'")
    assert sorted(names(page)) == sorted(wanted["riding"]) != []
    page.click("[data-sort=chance]")
    chances = wanted.set_index("riding").loc[names(page), "probability"]
    assert chances.is_monotonic_decreasing


def test_opening_a_riding_shows_each_partys_vote(canada, visit):
    field = pd.read_csv(canada / "riding_parties.csv").query("riding_id == 24065")
    page = visit(canada, 390)
    page.fill("[name=search]", "petite-patrie")
    page.locator(f"{ROWS} button").press("Enter")
    assert page.inner_text("#race-name") == "Rosemont—La Petite-Patrie"
    parties = field[field["party"] != "OTH"]
    assert page.locator("#race-chart .curve").count() == len(parties)
    for party in parties.itertuples():
        cells = page.locator("#race-runners tr", has_text=f"({party.party})").locator("td")
        assert cells.all_text_contents()[::2] == [f"{party.share:.1f}%", party.label]
    assert page.url.endswith("#riding-24065")
    page.keyboard.press("Escape")
    assert not page.is_visible("#race")


def test_a_link_or_a_tile_opens_its_riding(canada, visit):
    ridings = pd.read_csv(canada / "ridings.csv")
    page = visit(canada, anchor="#riding-10001")
    assert page.inner_text("#race-name") == "Avalon"
    page.click("#race button")
    tiles = page.evaluate("""[...document.querySelectorAll("use[data-riding]")].map(tile =>
        [+tile.dataset.riding, document.querySelector(tile.href.baseVal).textContent])""")
    letters = {"LPC": "L", "CPC": "C", "NDP": "N", "BQ": "B", "GPC": "G"}
    assert sorted(tiles) == [[n, letters[party]] for n, party in enumerate(ridings["favourite"])]
    page.click("use[data-riding='200']")
    assert page.inner_text("#race-name") == ridings["riding"][200]


def test_without_scripts_every_riding_is_still_listed(canada, visit):
    assert visit(canada, java_script_enabled=False).locator(ROWS).count() == 343


def test_users_text_stays_text(cli, write, visit, tmp_path):
    party, region = '<b>$x^$ {0} "&amp;', '"><b onclick=alert(1)>{{ 7*7 }}'
    with write("ridings.csv", "").open("w", newline="") as file:
        rows = [
            [f"../<b>{n}", HOSTILE if n else "<!--<script>", region[n % 2 :], 45, 55]
            for n in range(4)
        ]
        csv.writer(file).writerows([["riding_id", "riding", "region", "A", "<b>"], *rows])
    config = {
        "name": "</title>" + HOSTILE,
        "parties": {"A": {}, "<b>": {"name": party}},
        "ridings": "ridings.csv",
        "coalitions": {HOSTILE: ["A"]},
        "scenarios": {HOSTILE: {"A": 20}},
        "words": {"riding": "<b>{r}", "seat": "<b>$s$"},
        "report": {"byline": HOSTILE},
    }
    cli("simulate", write("e.yaml", json.dumps(config)), "--out", "run", "--quiet")
    cli("report", "run", "--riding", "../<b>1")

    page = visit(tmp_path / "run")
    assert page.title().startswith("</title>" + HOSTILE)
    page.fill("[name=search]", HOSTILE)
    assert names(page) == [HOSTILE] * 3
    page.locator(f"{ROWS} button").first.click()
    assert page.inner_text("#race-name") == HOSTILE
    assert party in page.inner_text("#race-runners")
    assert page.locator("b:not(.odds li > b, .dateline > b), b *, [onclick]").count() == 0
    assert page.locator("script").count() == 2

    (chart,) = (tmp_path / "run/charts").glob("riding-*.svg")
    assert ElementTree.parse(chart).findtext("{*}title").startswith(HOSTILE)
    for path in (tmp_path / "run/charts").glob("*.svg"):
        tags = {element.tag.split("}")[1] for element in ElementTree.parse(path).iter()}
        assert tags <= {"svg", "title", "rect", "path", "defs", "g", "use", "text"}
