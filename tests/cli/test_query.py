import json

import pandas as pd
import pytest


@pytest.fixture
def query(cli, write):
    rows = "".join(f"{n},R{n},{'NS'[n % 2]},{30 + n},{45 - n},25\n" for n in range(16))
    write("ridings.csv", f"riding_id,riding,region,A,B,C\n{rows}")
    write(
        "e.yaml",
        """
        parties: [A, B, C]
        ridings: ridings.csv
        coalitions: {Pact: [A, C]}
        errors: {regional: 3, local: 5.5}
        """,
    )
    cli("simulate", "e.yaml", "--out", "run", "--draws")
    return lambda *args: json.loads(cli("query", *args, "--json").stdout)


def test_answers_equal_the_runs_own_tables(query):
    outcomes = pd.read_csv("run/outcomes.csv").groupby("outcome")["probability"].first()
    expected = {
        "majority(A)": outcomes["majority"],
        "minority(A)": outcomes["minority"],
        "tie": outcomes["tie"],
        "Pact >= majority": pd.read_csv("run/coalitions.csv")["probability"][0],
        "A wins R7": pd.read_csv("run/riding_parties.csv")["probability"][21],
    }
    answers = query("e.yaml", *expected)
    assert {row["expression"]: row["probability"] for row in answers} == expected
    assert {row["simulations"] for row in answers} == {5000}
    assert query("run", *expected) == answers


def test_conditions_keep_only_their_draws(query):
    kept = pd.read_csv("run/seat_draws.csv").query("B >= 6 and C == 0")
    (answer,) = query("run", "A >= 9", "--given", "B >= 6", "--given", "C == 0")
    assert (answer["probability"], answer["simulations"]) == ((kept["A"] >= 9).mean(), len(kept))


def test_a_rare_condition_is_answered_as_a_longer_run_would(cli, query):
    (answer,) = query("run", "A > B", "--given", "C >= 3")
    assert answer["drawn"] > 5000
    assert answer["simulations"] >= 400
    cli("simulate", "e.yaml", "--out", "long", "--draws", "--simulations", answer["drawn"])
    kept = pd.read_csv("long/seat_draws.csv").query("C >= 3")
    assert answer["probability"] == (kept["A"] > kept["B"]).mean()


def test_an_impossible_condition_is_refused_with_the_count(cli, query):
    result = cli("query", "run", "A > B", "--given", "A > 16", status=2)
    assert "only 0 of 50,000 simulations" in result.stderr


def test_every_bad_question_is_reported_at_once(cli, query):
    result = cli("query", "run", "D > 1", "vote(A) > 40", "--given", "A in W > 1", status=2)
    assert "3 problems" in result.stderr


def test_a_run_folder_can_be_lengthened_but_not_changed(cli, query):
    assert query("run", "A > B", "--simulations", 6000)[0]["simulations"] == 6000
    assert "Query its config" in cli("query", "run", "A > B", "--seed", 1, status=2).stderr


def test_the_terminal_never_prints_a_certainty(cli, query):
    assert ">99%" in cli("query", "run", "A + B + C == house").stdout


def test_a_preview_has_no_majority(cli, query):
    result = cli(
        "query", "e.yaml", "majority(A)", "--set", "only=[R7]", "--set", "coalitions={}", status=2
    )
    assert "no majority" in result.stderr


def test_a_house_with_overhang_has_a_majority_of_its_own_in_each_draw(cli):
    cli("init", "nz", "--example", "new-zealand")
    cli("simulate", "nz/election.yaml", "--out", "run")
    questions = ["National + ACT + NZ First >= majority", "house > 120", "vote(NZ First) >= 5"]
    found = json.loads(cli("query", "run", *questions, "--json").stdout)
    assert [row["probability"] for row in found] == pytest.approx(
        [
            pd.read_csv("run/coalitions.csv")["probability"][1],
            pd.read_csv("run/house_sizes.csv").query("seats > 120")["probability"].sum(),
            pd.read_csv("run/thresholds.csv", index_col="party")["probability"]["NZ First"],
        ]
    )


def test_national_seats_include_list_seats(cli, write):
    write("e.yaml", "parties: [A, B]\nvotes: {national: {A: 70, B: 30}}\nlist_seats: {seats: 10}")
    [answer] = json.loads(cli("query", "e.yaml", "(A + B) in national == 10", "--json").stdout)
    assert answer["probability"] == 1
