"""From a baseline to riding shares, through the CLI, against figures worked out by hand."""

import io
import json

import pandas as pd
import pytest

import writsim

RESULTS = """\
riding_id,riding,region,party,votes,candidate,incumbent
1,Rosemont--La Petite-Patrie,QC,A,500,First Sample,1
1,Rosemont--La Petite-Patrie,QC,B,300,Second Sample,0
1,Rosemont--La Petite-Patrie,QC,C,200,Third Sample,0
2,Île-des-Sœurs,QC,A,300,Fourth Sample,0
2,Île-des-Sœurs,QC,B,500,Fifth Sample,0
2,Île-des-Sœurs,QC,C,200,Sixth Sample,0
"""
CANDIDATES = RESULTS.replace("--", "—").replace("Île-des-Sœurs", "Ile des Soeurs")
SAME = "votes: {QC: {A: 40, B: 40, C: 20}}\n"
SIZES = "special_cases: {retiring: -4, personal_vote: 0, incumbent: 2, floor_crosser: 6, star: 5}\n"


@pytest.fixture
def project(cli, write):
    def project(settings=SAME, parties="[A, B, C]", results=RESULTS, status=0, **tables):
        write("results.csv", results)
        files = "".join(
            f"{key}: {write(f'{key}.csv', text).name}\n" for key, text in tables.items()
        )
        swing = "" if "swing" in settings else "swing: uniform\n"
        write("e.yaml", f"parties: {parties}\nbaseline: results.csv\n{swing}{files}{settings}")
        result = cli("simulate", "e.yaml", "--out", "run", "--as-of", "2025-06-01", status=status)
        if status:
            return result.stderr
        table = pd.read_csv("run/riding_parties.csv")
        return {
            n: dict(zip(r.party, r.share.round(2), strict=True))
            for n, r in table.groupby("riding_id")
        }

    return project


def adjust(*rows):
    return "riding_id,kind,party,points,from_party,date,note,A,B,C\n" + "\n".join(rows)


@pytest.mark.parametrize("rule", ["angular", "blend", "uniform", "proportional"])
def test_no_swing_gives_the_baseline(project, rule):
    assert project(f"{SAME}swing: {rule}")[1] == {"A": 50, "B": 30, "C": 20}


def test_the_blend_is_rescaled_and_summed_into_a_vote_projection(project):
    # A: (60 + 62.5) / 2, B: (20 + 22.5) / 2, C: 20, over their total of 102.5.
    shares = project("votes: {national: {A: 50, B: 30, C: 20}}\nswing: blend")
    assert shares[1] == {"A": 59.76, "B": 20.73, "C": 19.51}
    votes = pd.read_csv("run/votes.csv").set_index(["region", "party"]).share
    assert votes["national", "A"] == pytest.approx((59.756 + 38.75 / 0.975) / 2, abs=1e-3)


@pytest.mark.parametrize("area", ["national", "QC"])
def test_the_default_swing_delivers_the_vote_that_it_is_given(project, area):
    results = RESULTS.replace("A,500", "A,2500").replace("B,500", "B,3000")
    project(f"votes: {{{area}: {{A: 30, B: 35, C: 35}}}}\nswing: angular", results=results)
    assert pd.read_csv("run/votes.csv").share[:3].tolist() == pytest.approx([30, 35, 35], abs=0.05)


def test_parties_with_no_figure_share_what_is_left(project):
    assert project("votes: {QC: {A: 55}}")[1] == {"A": 65, "B": 20, "C": 15}


def test_a_votes_table(project):
    assert project("", votes="Region;A;B;C\nqc;0,45;0,35;0,2")[2] == {"A": 35, "B": 45, "C": 20}


def test_results_with_a_column_for_each_party_and_no_region(project):
    wide = "No.;Riding;A;B;C;Other;Electors\n1.0;N;4 500;3 000;2 000;500;15 000\n2.0;S;60;40;;;90"
    shares = project("votes: {national: {A: 45.148515}}", results=wide)
    assert shares == {1: {"A": 45, "B": 30, "C": 20}, 2: {"A": 60, "B": 40}}
    message = project(results=RESULTS.replace("region", "regoin"), status=2)
    assert "Is 'regoin' a slip" in message


def test_a_new_party(project):
    votes = "votes: {QC: {A: 36, B: 36, C: 18, N: 10}}\nswing: proportional"
    assert [r["N"] for r in project(votes, "[A, B, C, N]").values()] == [10, 10]
    like = project(votes, "{A: , B: , C: , N: {like: A}}")
    assert [like[1]["N"], like[2]["N"]] == [12.2, 7.69]  # 12.5 and 7.5, rescaled


def test_a_merged_or_renamed_party(project):
    shares = project("votes: {QC: {X: 40, M: 60}}", "{X: {formerly: A}, M: {formerly: [B, C]}}")
    assert shares[1] == {"X": 50, "M": 50}
    assert "write X: {formerly: A}" in project("votes: {QC: {X: 40}}", "[X, B, C]", status=2)
    message = project("votes: {QC: {A: 40}}", "{A: , M: {formerly: D}}", status=2)
    assert "parties.M.formerly: results.csv has no party 'D'" in message


def test_a_party_that_skipped_the_riding_starts_from_its_regional_average(project):
    results = RESULTS.replace("B,500", "B,700").replace(
        "2,Île-des-Sœurs,QC,C,200,Sixth Sample,0\n", ""
    )
    shares = project("votes: {QC: {A: 37, B: 43, C: 20}}", results=results)
    assert shares[2] == {"A": 24, "B": 56, "C": 20}


def test_independents_are_never_summed_into_a_winner(project):
    extra = "".join(
        f"1,Rosemont--La Petite-Patrie,QC,IND,{v},Sample {v},0\n" for v in (400, 350, 250)
    )
    parties = "{A: , B: , C: , IND: , OTH: {pooled: true}}"
    shares = project("votes: {QC: {C: 13.333333}}", parties, RESULTS + extra)
    assert shares[1] == {"A": 25, "B": 15, "C": 10, "IND": 20, "OTH": 30}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1,retiring,A", {"A": 46, "B": 32.4, "C": 21.6}),
        ("1,Star,C", {"A": 46.88, "B": 28.12, "C": 25}),
        ("1,floor-crosser,B,,A", {"A": 44, "B": 36, "C": 20}),
        ("1,shift,B,+10,C", {"A": 50, "B": 40, "C": 10}),
        ("1,shift,C,-30", {"A": 62.5, "B": 37.5, "C": 0}),
        ("1,independent,IND,40,A", {"A": 10, "B": 30, "C": 20, "IND": 40}),
        ("1,withdrawn,C", {"A": 55.56, "B": 44.44}),  # half to B, and half stays home
        ("1,star,C,,,2025-06-02", {"A": 50, "B": 30, "C": 20}),  # not yet known
    ],
)
def test_special_cases(project, row, expected):
    settings = SAME + SIZES + "transfers: {C: {B: 50}}"
    shares = project(settings, "[A, B, C, IND]", adjustments=adjust(row))
    assert shares[1] == pytest.approx(expected, abs=0.011)
    assert shares[2] == {"A": 30, "B": 50, "C": 20}


def test_a_departing_member_takes_part_of_the_lead(project):
    settings = SAME + "special_cases: {retiring: -1, personal_vote: -0.2}"
    assert project(settings, adjustments=adjust("1,retiring,A"))[1]["A"] == 47  # 10 over its region
    assert project(settings, adjustments=adjust("1,retiring,A,-5"))[1]["A"] == 45


def test_a_candidates_table_finds_incumbency_and_absences(project):
    candidates = CANDIDATES.replace("First Sample,1", "New Example,0").replace(
        "2,Ile des Soeurs,QC,C,200,Sixth Sample,0\n", ""
    )
    shares = project(SAME + SIZES, candidates=candidates)
    assert shares[1]["A"] == 46
    assert shares[2] == {"A": 35.64, "B": 64.36}  # 28.8 and 52, once C's 19.2 stays home


def test_a_number_under_another_name_stops_the_run(project):
    candidates = CANDIDATES.replace("Ile des Soeurs", "Verdun")
    message = project(candidates=candidates, status=2)
    assert "line 5: riding 2 is 'Verdun' here but 'Île-des-Sœurs' in the baseline" in message
    project(SAME + "renamed: {Île-des-Soeurs: Verdun}", candidates=candidates)
    assert pd.read_csv("run/ridings.csv").riding[1] == "Verdun"


def test_bad_adjustments_are_refused_by_line(project):
    rows = "9,star,A", "1,stra,A", "1,star,Z", "1,shift,A", "1,retiring,A,4", "1,by-election"
    message = project(adjustments=adjust(*rows), status=2)
    causes = (
        "unknown riding",
        "unknown kind",
        "party 'Z'",
        "a shift needs",
        "points is what",
        "a by-",
    )
    for line, cause in enumerate(causes, start=2):
        assert f"adjustments.csv, line {line}: {cause}" in message


def test_a_by_election_that_flips_a_seat_becomes_its_baseline(project, cli):
    polls = "pollster,date,A,B,C\nX,2024-01-10,30,50,20\nX,2025-05-30,40,40,20"
    held = adjust("1,by-election,,,,2024-01-15,,45,35,20")
    assert project("", polls=polls, adjustments=held)[1] == {"A": 50, "B": 30, "C": 20}
    errors = [json.loads(cli("explain", "e.yaml", n, "--json").stdout)["errors"] for n in "12"]
    assert errors[0]["local"]["A"] == pytest.approx(1.25 * errors[1]["local"]["B"])
    flipped = adjust("1,by-election,,,,2024-01-15,,35,45,20")
    assert project("", polls=polls, adjustments=flipped)[1] == {"A": 45, "B": 35, "C": 20}
    assert "region_then" in project(adjustments=flipped, status=2)
    then = "\n1,region_then,,,,2024-01-15,,35,45,20"
    assert project(adjustments=flipped + then)[1] == {"A": 40, "B": 40, "C": 20}


def test_a_predictor_moves_ridings_against_each_other(project, write):
    write("members.csv", "riding_id,growth\n1,3\n2,-1")
    settings = "predictors: {growth: {file: members.csv, party: C, coefficient: 1}}"
    shares = project(SAME + settings)
    assert shares[1]["C"] - 20 == pytest.approx(20 - shares[2]["C"]) == pytest.approx(2)
    assert "writsim calibrate" in project(SAME + settings.replace(", coefficient: 1", ""), status=2)


def test_explain_adds_up_to_the_run(project, cli):
    votes = "votes: {QC: {A: 45, B: 37, C: 18}}\nswing: angular"
    shares = project(votes, adjustments=adjust("1,star,B,,,,A former mayor", "1,shift,A,1"))
    story = json.loads(cli("explain", "e.yaml", "petite patrie", "--json").stdout)
    names = ["Last election", "Swing", "Regional pull", "Star", "Shift"]
    assert [step["step"] for step in story["steps"]] == names
    for party, share in shares[1].items():
        assert sum(s["change"][party] for s in story["steps"]) == pytest.approx(share, abs=0.006)
    assert list(story["wins"].values()) == pd.read_csv("run/riding_parties.csv").wins[:3].tolist()
    assert "Star: B, A former mayor" in cli("explain", "e.yaml", "1").stdout
    assert "matches 2 ridings" in cli("explain", "e.yaml", "e", status=2).stderr


def test_a_preview_keeps_each_ridings_odds_and_names_no_majority(cli):
    cli("init", "demo")
    cli("simulate", "demo/election.yaml", "--out", "all")
    only = "only=[Petite-Patrie, 35001]"
    shown = cli("simulate", "demo/election.yaml", "--out", "two", "--set", only).stdout
    two, every = (pd.read_csv(f"{name}/ridings.csv", index_col=0) for name in ("two", "all"))
    assert two.equals(every.loc[[24065, 35001]])
    assert "majority" not in shown.lower()
    assert pd.read_csv("two/maps.csv").probability.sum() == pytest.approx(1)


def test_a_later_election_day_widens_the_error(project, cli):
    polls = "pollster,date,A,B,C\nX,2025-05-30,40,40,20"
    project("errors: {regional: 4}\nelection_date: 2025-06-18", polls=polls)
    story = json.loads(cli("explain", "e.yaml", "1", "--as-of", "2025-06-01", "--json").stdout)
    assert story["errors"]["regional"]["A"] == pytest.approx(5, abs=0.01)  # 4, and 0.75 × √16


def test_a_mistyped_party_never_just_loses_its_votes(project, cli):
    named = "{A: {name: Amber}, B: , C: }"
    slip = CANDIDATES.replace("QC,A,500", "QC,Ambre,500")
    assert "line 2: 'Ambre' is not a listed party" in project(
        parties=named, candidates=slip, status=2
    )
    assert "line 2: 'Ambre' is not a listed party" in project(parties=named, results=slip, status=2)
    assert "runs only where A does not" in project(
        candidates=CANDIDATES.replace(",A,", ",Gold,"), status=2
    )
    project(candidates=CANDIDATES.replace("QC,A,500", "QC,Gold,500"))
    assert "Gold for A (line 2)" in cli("check", "e.yaml", "--strict", status=3).stderr
    assert "Gold matches no party" in project("", votes="region,Gold,B\nQC,50,30", status=2)
    by_election = "riding_id,kind,date,A,Gold\n1,by-election,2024-01-15,38,54"
    assert "Gold matches no party" in project(adjustments=by_election, status=2)
    assert "not 0.42" in project("votes: {QC: {A: 0.45}}", status=2)
    assert "such as IND" in project(adjustments=adjust("1,independent,A"), status=2)


def test_what_a_ballot_does_not_say_is_no_case(project):
    unknown = "riding_id,party,candidate,incumbent\n1,A,TBD,\n1,B,,no\n1,C,,\n2,A,,\n2,B,,\n2,C,,"
    assert project(SAME + SIZES, candidates=unknown)[1] == {"A": 50, "B": 30, "C": 20}
    moved = unknown.replace("2,A,,", "2,A,First Sample,yes").replace("2,B,,", "2,B,Fifth Sample,")
    assert project(SAME + SIZES, candidates=moved)[2] == {
        "A": 28.8,
        "B": 52,
        "C": 19.2,
    }  # B's own 2


def test_a_by_election_is_swung_from_polls_near_it(project):
    flipped = adjust("1,by-election,,,,2024-01-15,,35,45,20")
    polls = "pollster,date,A,B,C\nX,2021-01-10,70,10,20\nX,2025-05-30,40,40,20"
    assert "no poll is near enough" in project("", polls=polls, adjustments=flipped, status=2)
    polls += "\nX,2024-01-16,30,50,20"
    assert project("", polls=polls, adjustments=flipped)[1] == {"A": 45, "B": 35, "C": 20}


def test_the_api_takes_a_dataframe_for_any_table():
    config = {"parties": ["A", "B", "C"], "swing": "uniform", "as_of": "2025-06-01"}
    polls = pd.DataFrame(
        {"pollster": "X", "date": [pd.Timestamp("2025-05-30")], "A": 45, "B": 35, "C": 20}
    )
    forecast = writsim.simulate(
        config, baseline=pd.read_csv(io.StringIO(RESULTS)), polls={"file": polls}
    )
    assert forecast.riding_parties.share.tolist() == [55, 25, 20, 35, 45, 20]


def test_totals_and_percentages_in_a_sheet_of_results(project):
    wide = "Riding,A,A %,B,B %,C,Total\n" + "".join(
        f"{n},50,50,300,30,200,550\n" for n in range(1, 6)
    )
    assert project("votes: {national: {B: 54.545454}}", results=wide)[1]["A"] == 9.09
    for name in ("Total", "The province"):
        message = project(results=f"{wide}{name},250,,1500,,1000,2750", status=2)
        assert f"line 7: {name!r} looks like a total" in message
    for label in ("Total votes", "Rejected ballots"):
        message = project(results=f"{RESULTS}2,Île-des-Sœurs,QC,{label},1000,,", status=2)
        assert f"line 8: {label!r} is not a party" in message


def test_more_ways_to_keep_a_sheet_of_results(project):
    wide = "Riding,A votes,A %,B votes,B %\n1,900,90,100,10\n2,40,40,60,60\n"
    assert project("votes: {national: {A: 85.4545}}", "[A, B]", wide)[2] == {"A": 40, "B": 60}
    assert "looks like a total" in project(
        parties="[A, B]", results=wide + "North total,940,,160,", status=2
    )
    assert "a shift needs" in project(adjustments=adjust("1,shift,A,n/a"), status=2)


def test_votes_that_would_vanish_are_warned_of(project, cli):
    def warned(*options):
        return cli(
            "check", "e.yaml", "--as-of", "2025-06-01", "--strict", *options, status=3
        ).stderr

    project("votes: {QC: {A: 4, B: 40, C: 20}}")
    assert "total only 64" in warned()
    project(candidates="riding_id,party\n1,A\n1,B\n2,A\n2,B")
    assert "C has 20% of the vote but no row" in warned()
    rows = ["X,2025-05-28,2025-05-30,40,40,20"] * 2 + [
        "Y,2025-05-28,2025-05-30,4,40,20",
        "Z,2024-05-28,2025-05-30,40,40,20",
    ]
    project("", polls="\n".join(["pollster,start,end,A,B,C", *rows]))
    assert "line 4: the shares total far less" in warned()
    assert "line 5: the poll ran for over 120 days" in warned()


def test_a_fit_may_name_parties_and_regions_that_the_config_lacks(project, write):
    errors = "errors: {local: {Z: 4, A: {Mars: 3}}}"
    write("fit.yaml", f"# Fitted by `writsim calibrate` on: two elections.\n{errors}")
    assert project(SAME + "include: fit.yaml")[1]["A"] == 50
    write("fit.yaml", errors)
    assert "unknown party 'Z'" in project(SAME + "include: fit.yaml", status=2)


def test_an_independent_who_withdraws_gives_the_votes_back(project):
    rows = "1,independent,IND,30,A,2025-01-01", "1,withdrawn,IND,,,2025-05-01"
    options = {"parties": "[A, B, C, IND]", "adjustments": adjust(*rows)}
    assert project(**options)[1] == {"A": 50, "B": 30, "C": 20}
    moved = project(SAME + "transfers: {IND: {B: 100}}", **options)
    assert moved[1] == {"A": 20, "B": 60, "C": 20}
    options["adjustments"] = adjust(*rows, "1,independent,IND,10,B,2025-05-20")
    assert project(**options)[1] == {"A": 50, "B": 20, "C": 20, "IND": 10}


def test_a_later_row_revises_a_case_and_shifts_add_up(project):
    revised = adjust("1,star,A,2,,2025-05-01", "1,star,A,9,,2025-01-01", "1,star,A,7")
    assert project(adjustments=revised)[1]["A"] == 52
    assert project(adjustments=adjust("1,shift,A,2,,2025-05-01", "1,shift,A,7"))[1]["A"] == 59


def test_a_size_is_never_lost_or_turned_round(project):
    assert "no `points` column" in project(
        adjustments="riding_id,kind,party,bonus\n1,star,A,12", status=2
    )
    assert "write -3.5" in project(SAME + "special_cases: {retiring: 3.5}", status=2)


@pytest.mark.parametrize(
    ("name", "share"),
    [("F. Sample", 50), ("Sample", 50), ('"Sample, F."', 50), ("G. Sample", 46), ("Example", 46)],
)
@pytest.mark.parametrize("header", ["candidate", "Name"])
def test_a_member_is_known_by_initials_or_surname(project, header, name, share):
    rows = [row.rsplit(",", 1)[0] for row in CANDIDATES.splitlines()]
    candidates = "\n".join(rows).replace("First Sample", name).replace("candidate", header)
    assert project(SAME + SIZES, candidates=candidates)[1]["A"] == share


def test_a_house_of_retirements_is_questioned(project, cli):
    rows = "".join(f"{n},A,60,Old {n}\n{n},B,40,\n" for n in range(12))
    results = "riding_id,party,votes,candidate\n" + rows
    project(
        "votes: {national: {A: 60}}", "[A, B]", results, candidates=results.replace("Old", "New")
    )
    assert "12 of 12 members are not running" in cli("check", "e.yaml").stderr


def test_regions_that_overrule_the_national_vote_are_questioned(project, cli):
    project("votes: {national: {A: 30, B: 50}, QC: {A: 40, B: 40, C: 20}}")
    assert "A 40.0 and not 30.0" in cli("check", "e.yaml", "--strict", status=3).stderr


def test_unlisted_columns_of_votes_count_as_others_or_are_refused(project):
    wide = "Riding,A,B,Fringe,Population,Year,Votes rejetés\n"
    wide += "1,600,380,20,9000,2021,7\n2,400,590,10,8000,2021,9\n"
    votes = "votes: {national: {A: 50, B: 48.5}}"
    assert project(votes, "[A, B]", wide)[1] == {"A": 60, "B": 38}
    message = project(votes, "[A, B]", wide.replace(",20,", ",300,"), status=2)
    assert "'Fringe' is no listed party" in message


def test_a_withdrawal_needs_no_date(project):
    rows = adjust("1,independent,IND,30,A,2025-01-01", "1,withdrawn,IND")
    assert project(parties="[A, B, C, IND]", adjustments=rows)[1] == {"A": 50, "B": 30, "C": 20}


def test_name_beside_an_id_may_be_the_candidates(project):
    rows = "".join(f"{riding},{party},New {party}{riding}\n" for riding in "12" for party in "ABC")
    assert project(SAME + SIZES, candidates="riding_id,party,Name\n" + rows)[2]["A"] > 30


def test_no_column_of_a_sheet_of_results_is_dropped_in_silence(project, cli):
    votes = "votes: {national: {A: 50, B: 50}}"
    shares = "Riding,A,B,Purple\n1,40.5,36.5,23.0\n2,30.2,50.3,19.5\n"
    assert "'Purple' is no listed party" in project(votes, "[A, B]", shares, status=2)
    project(votes, "[A, B]", "Riding,A,B,Population\n1,600,400,9000\n2,400,600,8000\n")
    assert "Population is not in `parties`" in cli("check", "e.yaml").stderr
