import io

import pandas as pd
import pytest


@pytest.fixture
def seats(cli, write):
    def seats(table, *options):
        printed = cli("allocate", write("votes.csv", table), *options).stdout
        return pd.read_csv(io.StringIO(printed))["seats"].tolist()

    return seats


def test_every_new_zealand_election_comes_out_exactly(seats, reference):
    elections = pd.read_csv(reference / "nz/results.csv").groupby("year")
    assert len(elections) == 10
    for _, results in elections:
        table = results[["party", "votes", "electorates"]].to_csv(index=False)
        assert seats(table) == results["seats"].tolist()


def test_the_two_methods(seats):
    table = 'Party;Votes\nA;"100 000"\nB;80 000\nC;30 000\nD;20 000\n'
    assert seats(table, "--seats", 8) == [3, 3, 1, 1]
    assert seats(table, "--seats", 8, "--method", "D'Hondt") == [4, 3, 1, 0]


def test_overhang(seats):
    table = "party,votes,electorates\nA,600,0\nB,300,0\nC,100,4\n"
    assert seats(table, "--seats", 10) == [6, 3, 4]
    assert seats(table, "--seats", 10, "--no-overhang") == [4, 2, 4]


def test_shares_that_leave_out_small_parties_are_shares_of_the_whole_vote(seats):
    assert seats("party,votes\nA,50\nB,30\nC,4.9\n", "--seats", 80) == [50, 30, 0]
    assert seats('party,votes\nA,"50,000"\nB,"30,000"\nC,"5,000"\n', "--seats", 85) == [50, 30, 5]


def test_others_count_toward_the_threshold_and_win_nothing(seats):
    assert seats("party,votes\nA,660\nB,45\nOthers,295\n", "--seats", 10) == [10, 0, 0]


def test_a_tie_goes_by_lot_whatever_the_order_of_the_rows(seats):
    drawn = set()
    for seed in range(8):
        first = seats("party,votes\nA,50\nB,50\n", "--seats", 3, "--seed", seed)
        assert seats("party,votes\nB,50\nA,50\n", "--seats", 3, "--seed", seed) == first[::-1]
        drawn.add(tuple(first))
    assert drawn == {(2, 1), (1, 2)}


def test_every_problem_is_listed(cli, write):
    write("votes.csv", "party,votes,electorates\nA,10,1.5\na,-4,0\nB,,0\nTotal,6,200\n")
    message = cli("allocate", "votes.csv", status=2).stderr
    for cause in ("whole number", "repeated", "be a count", "blank", "not a party", "--seats"):
        assert cause in message
    message = cli("allocate", "votes.csv", "--seats", 0, "--threshold", 0.05, status=2).stderr
    assert "--seats" in message
    assert "Write 5 for 5%" in message


def test_each_independent_may_have_a_row(cli, write):
    rows = "party,votes,electorates\nA,600,0\nB,200,0\nIndependent,0,1\nIndependent,0,1\n"
    printed = cli("allocate", write("votes.csv", rows), "--seats", 10).stdout
    assert printed.split()[1:] == ["A,6", "B,2", "Independent,1", "Independent,1"]


def test_too_many_parties_are_refused_by_their_own_limit(cli, write):
    write("votes.csv", "party,votes\n" + "".join(f"P{n},10\n" for n in range(1001)))
    assert "limit of 1,000 rows" in cli("allocate", "votes.csv", status=2).stderr
