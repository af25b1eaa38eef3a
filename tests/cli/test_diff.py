import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from small_election import RIDINGS, from_shares

from writsim.publish.diff.text import escaped

HOSTILE = "</script><b>x | [a](b) *c* `d` &amp; \\ www.example.org"
EXACT = "errors: {regional: 0, local: 0}\n"


@pytest.fixture
def nights(cli, write):
    """Cedar goes from A to B."""
    ridings = RIDINGS.replace("Cedar", HOSTILE)
    cli("simulate", from_shares(write, more=EXACT, ridings=ridings), "--out", "one")
    write("election.csv", ridings.replace("41,39", "39,41"))
    cli("simulate", "election.yaml", "--as-of", "2025-04-02", "--out", "two")


def test_json_lists_what_changed(cli, nights):
    changes = json.loads(cli("diff", "one", "two", "--json").stdout)
    assert [(r["party"], r["before"], r["change"]) for r in changes["seats"]] == [
        ("A", 3, -1),
        ("B", 2, 1),
        ("C", 0, 0),
    ]
    odds = {(row["outcome"], row["party"]): row["change"] for row in changes["odds"]}
    assert (odds["majority", "A"], odds["majority", "B"]) == (-1, 1)
    assert [(r["riding_id"], r["before"], r["after"]) for r in changes["flips"]] == [
        ("03", "A", "B")
    ]
    assert [(r["before"], r["after"]) for r in changes["changed_calls"]] == [
        ("A Likely", "B Likely")
    ]
    assert [(row["file"], row["change"]) for row in changes["inputs"]] == [
        ("election.csv", "changed")
    ]
    assert changes["settings"] == [{"key": "as_of", "before": "2025-04-01", "after": "2025-04-02"}]


def test_a_run_does_not_differ_from_itself(cli, nights):
    changes = json.loads(cli("diff", "one", "one", "--format=json", "--max-seat-change=0").stdout)
    assert [changes[key] for key in ("flips", "changed_calls", "inputs", "settings")] == [[]] * 4


def test_the_tripwire_prints_the_diff_and_exits_3(cli, nights):
    cli("diff", "one", "two", "--max-seat-change", "1")
    result = cli("diff", "one", "two", "--max-seat-change", "0", status=3)
    assert HOSTILE in result.stdout
    assert "A -1, B +1" in result.stderr


def test_names_stay_text_in_markdown(cli, nights):
    text = cli("diff", "one", "two", "--format", "markdown").stdout
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    spans = [span for token in tokens for span in token.children or ()]
    assert {span.type for span in spans} == {"text"}
    assert [span.content for span in spans].count(HOSTILE) == 2
    assert escaped("<1% → >99%") == "<1% → >99%"


def test_a_changed_map_or_party_list_is_shown(cli, write, nights):
    ridings = RIDINGS.replace("05,Elm", "06,Fir").replace(",C\n", ",D\n")
    config = from_shares(write, ridings=ridings)
    cli("simulate", config, "--set", "parties=[A, B, D]", "--out", "new")
    result = cli("diff", "one", "new", "--json")
    changes = json.loads(result.stdout)
    assert [changes[f"ridings_{how}"][0]["riding"] for how in ("added", "removed")] == [
        "Fir",
        "Elm",
    ]
    assert [row["party"] for row in changes["seats"]] == ["A", "B", "D", "C"]
    assert "1 changed name" in result.stderr
    assert "Ridings added" in cli("diff", "one", "new").stdout


def test_folders_that_cannot_be_read_are_refused_together(cli, nights):
    record = Path("two/run.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format_version": 99}))
    error = cli("diff", "none", "two", status=2).stderr
    assert "none: not a run folder" in error
    assert "newer writsim" in error
