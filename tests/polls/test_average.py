"""The poll average, through `writsim polls`, against figures worked out by hand."""

import datetime
import json

import pandas as pd
import pytest

BASELINE = """
    riding_id,riding,region,subregion,party,votes
    1,Danforth,ON,Toronto,A,500
    1,Danforth,ON,Toronto,B,500
    2,Timmins,ON,,A,300
    2,Timmins,ON,,B,700
    3,Hull,QC,,A,1000
    3,Hull,QC,,B,1000
"""
HEADER = "pollster,date,sample_size,region,A,B\n"


@pytest.fixture
def polls(cli, write):
    def polls(rows, *options, header=HEADER, baseline=BASELINE, parties="[A, B]", status=0):
        write("results.csv", baseline)
        write("polls.csv", header + "\n".join(rows))
        write(
            "e.yaml",
            f"parties: {parties}\nbaseline: results.csv\npolls: {{file: polls.csv}}\n"
            "as_of: 2025-04-30\nswing: uniform",
        )
        result = cli("polls", "e.yaml", "--out", "p", *options, status=status)
        if status:
            return result.stderr
        return pd.read_csv("p/votes.csv").set_index(["region", "party"]).share

    return polls


def weights():
    return pd.read_csv("p/poll_weights.csv", keep_default_na=False).set_index("pollster")


def test_weight_is_decay_times_size_and_rating(polls):
    rows = ["X,2025-04-23,2025-04-23,3000,40,60", "Y,2025-04-16,2025-04-24,750,30,70"]
    header = "pollster,start,end,sample_size,A,B\n"
    votes = polls(rows, "--set", "polls.ratings={X: A+, y: 0.2}", header=header)
    second = 0.93**3 * (0.70 + 0.125 + 0.01)  # its mid-point is ten days old
    assert weights().weight.to_dict() == pytest.approx({"X": 1, "Y": second}, abs=1e-6)
    assert votes["national", "A"] == pytest.approx((40 + 30 * second) / (1 + second), abs=1e-3)
    polls(rows, "--set", "polls.campaign_start=2025-04-01", header=header)
    assert weights().weight["X"] == pytest.approx(0.75**4 * 0.975, abs=1e-6)


def test_a_firm_counts_once(polls):
    waves = [f"Tracker,2025-04-{day},1000,,40,60" for day in (27, 28, 29)]
    assert polls([*waves, "Other,2025-04-29,1000,,30,70"])["national", "A"] == 35


def test_undecideds_come_out(polls):
    four = {"parties": "[A, B, C, D]", "header": "pollster,date,A,B,C,D,undecided\n"}
    for row in ("32,28,12,8,20", "32,28,12,8,", "40,35,15,10,20"):
        assert polls([f"X,2025-04-30,{row}"], **four)["national"].tolist() == [40, 35, 15, 10]


def test_the_usual_others_and_unlisted_parties_are_not_undecided(polls):
    baseline = BASELINE + "    3,Hull,QC,,Z,1000\n"  # a fifth of all votes
    assert polls(["X,2025-04-30,,,30,30"], baseline=baseline)["national", "A"] == 37.5
    rows, header = ["X,2025-04-30,30,30,40"], "pollster,date,A,B,Z\n"
    assert polls(rows, baseline=baseline, header=header)["national", "A"] == 30


def test_a_blank_is_not_a_zero(polls):
    rows = ["X,2025-04-30,50,30,20", "Y,2025-04-30,44,36,"]
    votes = polls(rows, parties="[A, B, C]", header="pollster,date,A,B,C\n")
    assert votes["national"].tolist() == [47, 33, 20]


def test_a_poll_that_ends_later_has_no_effect(polls):
    header, early = "pollster,start,end,A,B\n", "X,2025-04-20,2025-04-22,40,55"
    alone = polls([early], header=header)
    assert polls([early, "Y,2025-04-20,2025-05-01,10,20"], header=header).equals(alone)
    assert weights().left_out.to_dict() == {"Y": "ends after 2025-04-30", "X": ""}


def test_national_polls_move_every_region(polls):
    old = ["X,2025-04-28,1000,national,45,55", "X,2025-04-28,1000,ON,38,62"]
    votes = polls(old)
    assert (votes["ON", "A"], votes["QC", "A"]) == (38, 50)  # the nation has not moved
    votes = polls([*old, "Y,2025-04-30,1000,national,55,45"])
    assert votes[:, "A"].to_dict() == {"national": 50, "ON": 43, "QC": 55}


def test_regional_polls_alone_make_a_national_figure(polls):
    assert polls(["X,2025-04-28,1000,on,44,56"])[:, "A"].tolist() == [49, 44, 54]
    rows = ["X,2025-04-28,1000,ON,44,56", "X,2025-04-28,1000,QC,40,60", "Y,2025-04-30,1000,,46,54"]
    assert polls(rows)[:, "A"].tolist() == [44, 46, 42]


@pytest.mark.parametrize("area", ["toronto", "1", "Danforth"])
def test_polls_of_smaller_areas_count_by_their_weight(polls, cli, area):
    polls(["X,2025-04-30,1000,ON,40,60", f"Y,2025-04-30,1000,{area},60,40"])
    cli("simulate", "e.yaml", "--out", "run")
    assert pd.read_csv("run/riding_parties.csv").query("party == 'A'").share.tolist() == [
        55,
        30,
        50,
    ]


def test_very_old_polls_still_average_and_trip_strict(polls):
    rows = ["X,2005-01-01,1000,,40,60", "Y,2005-01-01,1000,,30,70"]
    campaign = "--set", "polls.campaign_start=2025-01-01"
    assert polls(rows, *campaign)["national", "A"] == 35
    assert "7424 days before" in polls(rows, "--strict", status=3)


def test_day_and_month_are_never_guessed(polls):
    rows = ["X,03/04/2025,1000,,40,60"]
    assert "line 2: date '03/04/2025' is ambiguous" in polls(rows, status=2)
    polls(rows, "--set", "date_order=day-first")
    assert weights().end["X"] == "2025-04-03"
    polls([*rows, "Y,03/25/2025,1000,,40,60"])
    assert weights().end["X"] == "2025-03-04"


def test_bad_polls_are_refused_by_line(polls):
    rows = [
        "X,2025-04-09,2025-04-02,,40,60",
        "X,2025-04-01,2025-04-02,Ontaro,40,60",
        "X,,,,40,60",
        "X,2025-04-01,2025-04-02,,90,60",
    ]
    message = polls(rows, header="pollster,start,end,region,A,B\n", status=2)
    for cause in ("2: the poll ends", "3: unknown region", "4: no date", "5: shares total 150"):
        assert f"polls.csv, line {cause}" in message
    assert "no national or regional poll had ended" in polls(["X,2026-01-01,,,40,60"], status=2)


def test_the_order_of_the_rows_changes_nothing(cli, write, reference):
    lines = (reference / "canada/polls/2025.csv").read_text().splitlines()
    write("reversed.csv", "\n".join([lines[0], *lines[:0:-1]]))
    found = []
    for file in (reference / "canada/polls/2025.csv", "reversed.csv"):
        baseline = reference / "canada/results/2021-on-2025-map.csv"
        write("e.yaml", f"parties: [LPC, CPC, NDP, BQ]\nbaseline: {baseline}\npolls: {file}")
        found.append(cli("polls", "e.yaml", "--as-of", "2025-04-10", "--json").stdout)
    assert found[0] == found[1]


def test_a_regional_poll_just_before_the_first_national_one_stands(polls):
    votes = polls(["X,2025-04-28,1000,QC,70,30", "Y,2025-04-29,1000,national,45,55"])
    assert votes["QC", "A"] == 70


def test_an_old_regional_gap_gives_way_to_the_last_elections(polls):
    # 270 days old: 90 of full trust, and one half-life. QC was 50 when the nation was 45.
    rows = ["X,2024-08-03,,national,45,55", "X,2024-08-03,,QC,70,30", "Y,2025-04-30,,,45,55"]
    assert polls(rows)["QC", "A"] == 60


def test_a_party_that_polls_have_dropped_gives_way(polls):
    rows = ["X,2022-01-01,40,40,20", "Y,2025-04-30,55,45,"]
    votes = polls(rows, parties="[A, B, C]", header="pollster,date,A,B,C\n")
    assert votes["national"].to_dict() == {"A": 55, "B": 45}


def test_a_new_party_stays_where_it_is_polled(polls):
    rows, header = ["X,2025-04-30,QC,30,30,40"], "pollster,date,region,A,B,N\n"
    assert polls(rows, parties="[A, B, N]", header=header)[:, "N"].to_dict() == {
        "national": 20,
        "QC": 40,
    }


def test_columns_for_unlisted_and_former_parties(polls):
    header = "pollster,date,A,B,Z,MoE\n"
    assert polls(["X,2025-04-30,40,45,15,3"], header=header)["national"].tolist() == [40, 45]
    merged = "{A: {formerly: Z}, B: }"
    baseline = BASELINE + "    3,Hull,QC,,Z,100\n"
    votes = polls(["X,2025-04-30,40,45,15,3"], header=header, parties=merged, baseline=baseline)
    assert votes["national"].tolist() == [55, 45]


def test_a_column_that_would_be_lost_is_refused(polls):
    message = polls(["X,2025-04-30,40,60"], header="pollster,date,A,Tories\n", status=2)
    assert "the column Tories matches no party, and B has no column" in message
    message = polls(["X,2025-04-30,QC,40,60"], header="pollster,date,zone,A,B\n", status=2)
    assert "the column 'zone' holds regions" in message


def test_a_riding_poll_brings_in_an_independent(polls, cli):
    rows = ["X,2025-04-30,QC,50,50,", "Y,2025-04-30,Hull,25,25,50"]
    polls(rows, parties="[A, B, IND]", header="pollster,date,region,A,B,IND\n")
    cli("simulate", "e.yaml", "--out", "run")
    shares = pd.read_csv("run/riding_parties.csv").query("riding == 'Hull'").share
    assert shares.tolist() == [37.5, 37.5, 25]
    assert "belongs to the run" in cli("polls", "e.yaml", "--out", "run", status=2).stderr


def test_a_region_with_no_polls_has_a_wider_error(polls, cli):
    polls(["X,2025-04-30,1000,ON,40,60"])

    def unpolled(riding, *options):
        story = json.loads(cli("explain", "e.yaml", riding, "--json", *options).stdout)
        return story["errors"].get("unpolled", {"A": 0})["A"]

    assert unpolled("Danforth") == unpolled("Hull", "--set", "errors.regional=3") == 0
    assert unpolled("Hull", "--set", "errors.unpolled=4") == pytest.approx(4 * 0.5**0.5)
    errors = "errors={regional: 0, local: 0, unpolled: 4}"
    cli("simulate", "e.yaml", "--out", "run", "--set", errors, "--trace", "Hull")
    assert pd.read_csv("run/share_draws.csv").A.std() == pytest.approx(4 * 0.5**0.5, rel=0.05)


def test_fieldwork_may_be_one_cell(polls):
    polls(["X,20–26 Apr 2025,,,45,55", "Y,2025-04-27,,,45,55"])
    assert weights().loc["X", ["start", "end"]].tolist() == ["2025-04-20", "2025-04-26"]
    assert "line 2: date 'Apr 20-26' is not a date" in polls(["X,Apr 20-26,,,45,55"], status=2)


def test_a_regional_poll_weeks_before_the_first_national_one_stands(polls):
    rows = ["X,2025-04-01,1000,QC,70,30", "Y,2025-04-29,1000,national,45,55"]
    assert polls(rows, "--set", "polls.campaign_start=2025-03-23")["QC", "A"] == 70


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Not sure", "20"),
        ("Undecided/DK", "20"),
        ("Undecided,Would not vote,Refused", "12,5,3"),
        ("Ne sait pas,Wave", "20,3"),
        ("Would not vote", "4"),
    ],
)
def test_those_who_make_no_choice_come_out_under_any_header(polls, header, cells):
    votes = polls([f"X,2025-04-28,32,48,{cells}"], header=f"pollster,date,A,B,{header}\n")
    assert votes["national"].tolist() == [40, 60]


def test_a_slip_is_seen_beside_one_other_poll(polls):
    rows = ["X,2025-04-28,,,40,60", "Y,2025-04-29,,,4,60"]
    assert "line 3: the shares total far less" in polls(rows, "--strict", status=3)


def test_a_poll_from_the_future_is_questioned(polls):
    today = datetime.date.today()
    rows = [f"X,{today},,,40,60", f"Y,{today + datetime.timedelta(365)},,,40,60"]
    message = polls(rows, "--as-of", today, "--strict", status=3)
    assert "line 3: the poll ends in the future" in message


def test_an_old_national_poll_gives_way_to_regional_ones(polls):
    # 270 days behind, so it counts half: 55 by the nation's poll, and 45 - 10 by QC's swing.
    rows = ["X,2024-08-03,,national,55,45", "Y,2025-04-30,,QC,40,60"]
    assert polls(rows)["national", "A"] == 45
    assert "newest national poll" in polls(rows, "--strict", status=3)


def test_a_riding_poll_holds_no_room_for_a_party_of_another_region(polls):
    rows, header = (
        ["X,2025-04-30,,40,40,20", "Y,2025-04-30,Timmins,32,48,"],
        "pollster,date,region,A,B,Q\n",
    )
    polls(rows, header=header, parties="[A, B, Q]", baseline=BASELINE + "    3,Hull,QC,,Q,900\n")
    assert weights().loc["Y", ["A", "B"]].tolist() == [40, 60]


def test_a_party_that_leaves_the_nation_leaves_its_regions(polls):
    rows = ["X,2024-12-01,,45,45,10", "Y,2024-12-01,QC,45,45,10", "Z,2025-04-30,QC,60,40,"]
    rows += [f"X,2025-04-{day},,50,50," for day in (10, 20, 30)]
    votes = polls(rows, parties="[A, B, C]", header="pollster,date,region,A,B,C\n")
    assert votes["QC"][["A", "B"]].tolist() == pytest.approx([60, 40], abs=0.01)
