import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest import approx

import writsim
from writsim.cli import main
from writsim.inputs.prices import implied_probability

BOOKS = "riding,party,odds\nX,A,1/2\nX,B,2/1\nY,A,evens\nY,B,2.0\nY,C,+400\n"
PRICES = st.text("0123456789/+-.,e %$−on", max_size=8) | st.text(max_size=6)


@pytest.fixture
def odds(cli):
    return lambda *args: json.loads(cli("odds", *args, "--json", "--out", "out").stdout)


@pytest.mark.parametrize(
    ("prices", "chance"),
    [
        (["4/6", "4 / 6", "4-6", "4 to 6", "6/4 on", "4/6F", "-150", "−150"], 0.6),
        (["Evens", "EVS", "1/1", "2", "2.00", "2,0", "$2.00", "+100", "-100"], 0.5),
        (["19/1", "20", "+1900", "+1,900"], 0.05),
    ],
)
def test_every_way_to_write_a_price(prices, chance):
    assert [implied_probability(price) for price in prices] == approx([chance] * len(prices))


@pytest.mark.parametrize(
    ("price", "cause"),
    [
        ("0.5", "over 1"), ("1", "over 1"), ("5/0", "over 0"), ("+50", "+100"), ("-3/1", "4/6"),
        ("45%", "4/6"), ("nan", "4/6"), ("inf", "4/6"), ("04-Jun", "date"), ("2025-06-04", "date"),
    ],
)  # fmt: skip
def test_odds_that_are_not_odds_are_refused(cli, write, price, cause):
    message = cli("odds", write("odds.csv", f"{BOOKS}Y,D,{price}\n"), status=2).stderr
    assert "line 7" in message
    assert cause in message


def test_american_odds_that_lost_their_plus_are_refused(cli, write):
    write("odds.csv", "riding,party,odds\nX,A,-200\nX,B,150\n")
    assert "+150" in cli("odds", "odds.csv", status=2).stderr


@settings(max_examples=500)
@given(PRICES)
def test_any_price_is_a_probability_or_has_a_reason(price):
    try:
        chance = implied_probability(price)
    except ValueError as error:
        assert "odds" in str(error)
    else:
        assert 0 < chance < 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["X", "Y", "Z"]),
            st.sampled_from(["A", "B", "C", "Ind"]),
            st.sampled_from(["1/9999999", "9e8", "1.0000000000001", "3/1", "-120"]) | PRICES,
            st.sampled_from(["0", "0", "1", ""]),
        ),
        max_size=5,
    )
)
def test_any_table_gives_a_result_or_exit_2(write, rows):
    table = pd.DataFrame(rows, columns=["riding", "party", "odds", "won"]).to_csv(index=False)
    write("odds.csv", table.encode(errors="replace"))
    result = CliRunner().invoke(main, ["odds", "odds.csv", "--json"], catch_exceptions=False)
    assert result.exit_code in (0, 2)


def test_one_lost_plus_is_refused_among_signed_prices(cli, write):
    file = write("odds.csv", "riding,party,odds\nX,A,-150\nX,B,+130\nY,A,150\nY,B,-200\n")
    assert "line 4: odds of 150 among American odds" in cli("odds", file, status=2).stderr


@pytest.mark.parametrize(
    ("prices", "chance"), [(("1.001", "$1,001"), 0.001 / 1.001), (("1,250", "5,000"), 0.2)]
)
def test_a_comma_groups_thousands_only_beside_decimal_points(odds, write, prices, chance):
    file = write("odds.csv", "riding;party;odds\nX;A;{}\nX;B;{}\n".format(*prices))
    assert odds(file, "--phi", 1)["expected_seats"]["B"] == approx(chance, rel=1e-3)


def test_chances_and_margins_worked_by_hand(odds, write):
    result = odds(write("odds.csv", BOOKS), "--phi", 2)
    # X: 4/9 and 1/9. Y: 1/4, 1/4 and 1/25.
    expected = {"A": 0.8 + 25 / 54, "B": 0.2 + 25 / 54, "C": 4 / 54}
    assert result["expected_seats"] == approx(expected)
    evens = next(row for row in result["margins"] if row["decimal_odds"] == 2)
    assert (evens["runners"], evens["margin"]) == (2, approx(0.5 - 0.5 / 1.2))
    assert pd.read_csv("out/riding_parties.csv")["share"].isna().all()


def test_a_lone_price_takes_the_mean_of_its_price_in_full_books(odds, write):
    odds(write("odds.csv", BOOKS + "Z,A,1/1\nZ,B,4/6\nL,A,evens\nM,A,6/4\n"), "--phi", 1)
    chances = pd.read_csv("out/riding_parties.csv").groupby("riding")["probability"].sum()
    assert chances["L"] == approx((2 * 0.5 / 1.2 + 0.5 / 1.1) / 3)
    assert 1 / 3 < chances["M"] < 0.4


def test_the_fit_finds_the_power_that_made_the_results(odds, write):
    # Favourites at 1/2 against 2/1 win 8 times in 9, and 2 ** 3 is 8.
    rows = [f"{n},A,1/2,{int(n > 0)}\n{n},B,2/1,{int(n == 0)}\n" for n in range(9)]
    result = odds(write("odds.csv", "riding,party,odds,won\n" + "".join(rows)), "--fit")
    assert result["phi"] == approx(3, abs=0.002)
    assert [band["runners"] for band in result["calibration"]] == [0, 9, 0, 0, 0, 0, 0, 0, 9, 0]
    assert "Share that won" in Path("out/charts/calibration.svg").read_text()
    write("totals.csv", "forecaster,party,seats\nOne,A,7.2\nOne,B,1.8\n")
    assert odds("odds.csv", "--totals", "totals.csv")["phi"] == approx(2, abs=0.002)


def test_a_fit_needs_something_to_fit(cli, write):
    assert "`won`" in cli("odds", write("odds.csv", BOOKS), "--fit", status=2).stderr


def test_australia_2022_and_the_uk_in_2017(odds, reference):
    australia, uk = reference / "australia/odds-2022.csv", reference / "uk/odds-2017.csv"
    assert odds(australia, "--phi", 1)["brier"] == approx(0.177, abs=0.0005)
    assert odds(australia)["brier"] == approx(0.166, abs=0.0005)
    assert odds(australia, "--fit")["phi"] == approx(1.75, abs=0.05)
    assert odds(uk)["brier"] > odds(uk, "--phi", 1)["brier"]


@pytest.mark.parametrize("correlation", [0, 0.3, 1])
def test_simulation_keeps_each_seat_s_chances(cli, odds, correlation):
    cli("init", ".", "--example", "bookmakers")
    odds("odds.csv")
    stated, runs = pd.read_csv("out/riding_parties.csv"), 40_000
    found = writsim.simulate("election.yaml", simulations=runs, **{"odds.correlation": correlation})
    both = stated.merge(found.riding_parties, on=["riding_id", "party"], validate="1:1")
    chance = both["probability_x"]
    assert len(both) == 135
    assert (abs(both["probability_y"] - chance) < 4.5 * (chance * (1 - chance) / runs) ** 0.5).all()
    assert found.riding_parties["share"].isna().all()
    assert found.seats["mean"].sum() == approx(45)


def test_correlation_widens_the_range_from_the_binomial_s(write):
    rows = "".join(f"{n},A,evens\n{n},B,evens\n" for n in range(100))
    write("odds.csv", "riding,party,odds\n" + rows)

    def spread(correlation):
        config = {"parties": ["A", "B"], "odds": {"file": "odds.csv", "correlation": correlation}}
        seats = writsim.simulate(config).seat_distribution.query("party == 'A'")
        return np.sqrt(seats["probability"] @ (seats["seats"] - 50) ** 2)

    assert spread(0) == approx(5, rel=0.05)
    # Normal noise would give 100 * sqrt(asin(0.3) / 2 pi + ...) = 22.5, and Gumbel noise is close.
    assert spread(0.3) == approx(22.5, rel=0.08)
    assert spread(1) == approx(50)


def test_a_party_that_the_config_lacks_is_refused(write):
    write("odds.csv", BOOKS)
    (problem,) = writsim.check({"parties": ["A", "B"], "odds": "odds.csv"})
    assert "line 6: party 'C'" in problem


def test_a_seat_with_a_lone_price_may_go_to_no_party(write):
    write("odds.csv", BOOKS + "L,B,2/1\n")
    with pytest.warns(UserWarning, match="only one price in L"):
        found = writsim.simulate(
            {"parties": ["A", "B", "C"], "odds": {"file": "odds.csv", "phi": 1}}
        )
    lone = found.ridings.set_index("riding").loc["L"]
    assert pd.isna(lone["leader"])
    assert (lone["favourite"], lone["probability"]) == ("B", approx(1 / 3, abs=0.03))
