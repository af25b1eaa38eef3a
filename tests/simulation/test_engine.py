import numpy as np
import pandas as pd
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

import writsim
from writsim.simulation import share_races, streams
from writsim.simulation.engine import Engine
from writsim.summary import counts

ARTICLE = {"regional": 3, "local": 4, "zero_sum": False, "region_correlation": 0}
DEFAULT = {"regional": 3, "local": 4}


def table(shares, regions="R", **columns):
    frame = pd.DataFrame(shares, columns=list("ABCDEFG")[: len(shares[0])], dtype=float)
    ids = [str(number) for number in range(len(frame))]
    return frame.assign(riding_id=ids, region=regions, **columns)


def simulate(frame, errors=None, simulations=5000, pooled="", **settings):
    parties = {code: {"pooled": code in pooled} for code in frame if len(code) == 1}
    config = {"parties": parties, "errors": errors or {}, "simulations": simulations}
    return writsim.simulate(config | settings, ridings=frame)


def chance(forecast, party, riding="0"):
    return forecast.riding_parties.set_index(["riding_id", "party"]).probability[riding, party]


def share_draws(forecast, blocks=8):
    engine, rows = Engine(forecast.model), np.arange(len(forecast.model.ridings))
    return np.concatenate([engine.block(index).shares(rows) for index in range(blocks)], axis=2)


def random_table(ridings=120, seed=0):
    rng = np.random.default_rng(seed)
    shares = (rng.dirichlet([9, 8, 4, 1, 0.5], ridings) * 99).round(1)
    return table(shares, rng.choice(["East", "West", "North"], ridings))


def test_the_articles_leader_wins_76_percent():
    forecast = simulate(table([[45, 40, 15]]), ARTICLE, 400_000, pooled="C")
    assert chance(forecast, "A") == pytest.approx(0.760, abs=0.002)
    assert chance(forecast, "C") == 0


@pytest.mark.parametrize(
    ("regions", "correlation", "both"), [("XX", 0, 0.309), ("XY", 0, 0.25), ("XY", 0.5, 0.279)]
)
def test_one_party_takes_two_even_ridings(regions, correlation, both):
    errors = ARTICLE | {"region_correlation": correlation}
    forecast = simulate(table([[50, 50]] * 2, list(regions)), errors, 400_000)
    found = forecast.seat_distribution.query("party == 'A' and seats == 2").probability.item()
    assert found == pytest.approx(both, abs=0.002)


def test_a_hundred_even_ridings_in_one_region():
    seats = simulate(table([[50, 50]] * 100), ARTICLE, 100_000).seat_distribution
    seats = seats[seats.party == "A"]
    assert np.sqrt(seats.probability @ (seats.seats - 50) ** 2) == pytest.approx(24.6, abs=0.2)


def test_the_default_leader_wins_69_percent():
    forecast = simulate(table([[52.5, 47.5]]), DEFAULT, 400_000)
    assert chance(forecast, "A") == pytest.approx(0.691, abs=0.002)


def test_the_articles_model_agrees_with_the_plain_script():
    frame = random_table(30)
    forecast = simulate(frame, ARTICLE, 40_000)
    shares, regions = frame[list("ABCDE")].to_numpy(), pd.factorize(frame.region)[0]
    wins, seats = plain.win_counts(shares, regions, 40_000, regional=3, local=4)
    ours = forecast.riding_parties.probability.to_numpy().reshape(30, 5)
    assert np.abs(ours - wins / 40_000).max() < 0.012
    assert forecast.seats["mean"].tolist() == pytest.approx(seats.mean(axis=0), abs=0.05)


@pytest.mark.parametrize(
    "shares", [[50, 50], [75, 25], [40, 35, 25], [60, 37, 2], [70, 12, 10, 4, 3], [30, 28, 26, 9]]
)
def test_the_rmse_that_is_set_is_delivered(shares):
    draws = share_draws(simulate(table([shares]), DEFAULT, 2))[0]
    for share, drawn in zip(shares, draws, strict=True):
        if 25 <= share <= 75:
            assert np.sqrt(np.mean((drawn - share) ** 2)) == pytest.approx(5, rel=0.1)
    assert draws.min() >= 0
    assert draws.sum(axis=0).max() <= 100.0001


def test_errors_by_party_and_region():
    errors = {"regional": {"default": 2, "A": {"default": 3, "west": 4}}, "local": 0}
    frame = table([[35, 33, 32]] * 2, ["East", "West"])
    spread = share_draws(simulate(frame, errors, 2)).std(axis=2)
    assert spread[0].tolist() == pytest.approx([3, 2, 2], rel=0.05)
    assert spread[1, 0] == pytest.approx(4, rel=0.1)


def test_a_party_on_one_percent_stays_small():
    assert 0.7 < share_draws(simulate(table([[50, 49, 1]]), simulations=2))[0, 2].mean() < 1.3


def test_a_tied_draw_goes_by_lot_and_the_projection_ignores_the_seed():
    frame, still = table([[40, 40, 20]] * 40), {"regional": 0, "local": 0}
    one, other = simulate(frame, still, seed=1), simulate(frame, still, seed=2)
    assert one.ridings.tied.all()
    assert chance(one, "A") == pytest.approx(0.5, abs=0.01)
    assert one.ridings.leader.tolist() == other.ridings.leader.tolist()
    assert 10 < one.seats.projection[0] < 30
    assert "tied" in one.notes[0]


def test_a_pooled_or_absent_party_never_wins():
    forecast = simulate(table([[20, None, 80]]), pooled="C")
    assert forecast.riding_parties[["party", "wins"]].values.tolist() == [["A", 5000], ["C", 0]]


def test_ridings_worth_several_seats():
    forecast = simulate(table([[90, 10], [10, 90], [10, 90]], seats=[7, 3, 3]))
    assert forecast.seats.projection.tolist() == forecast.seats["median"].tolist() == [7, 6]
    assert forecast.outcomes.probability.tolist() == [1, 0, 0, 0, 0]


def test_editing_one_riding_changes_no_other():
    frame = random_table()
    before = simulate(frame)
    frame.loc[7, list("ABCDE")] = [20, 21, 22, 36, None]
    after = simulate(frame.drop(index=50))
    for name in ("ridings", "riding_parties"):
        old, new = (f[name].query("riding_id not in ['7', '50']") for f in (before, after))
        assert old.to_csv(index=False) == new.to_csv(index=False)


@pytest.mark.parametrize("party", "ABD")
def test_a_tenth_of_a_point_moves_no_probability_much(party):
    frame = random_table(343)
    nudged = frame.assign(**{party: frame[party] + 0.1})
    change = (
        simulate(frame).riding_parties.probability - simulate(nudged).riding_parties.probability
    )
    assert 0 < change.abs().max() <= 0.01


def test_mirrored_pairs_steady_the_close_ridings():
    frame = random_table(60)
    runs = np.array(
        [simulate(frame, None, 1000, seed=s).riding_parties.probability for s in range(30)]
    )
    mean = runs.mean(axis=0)
    close = (mean > 0.3) & (mean < 0.7)
    plain_variance = (mean * (1 - mean) / 1000)[close].mean()
    assert close.sum() > 10
    assert np.sqrt(runs.var(axis=0, ddof=1)[close].mean() / plain_variance) < 0.7


def test_threads_and_a_longer_run_change_no_draw():
    model = simulate(random_table(), simulations=2).model

    def winners(threads, simulations):
        blocks = Engine(model, threads).map(lambda block: block.winners, simulations)
        return np.concatenate(list(blocks), axis=1)

    assert (winners(1, 3001) == winners(4, 9000)[:, :3001]).all()


def test_leaving_out_hopeless_parties_changes_no_winner(monkeypatch):
    model = simulate(random_table(), simulations=2).model
    cut = Engine(model).tally({"wins": counts.wins}, 20_000)["wins"]
    monkeypatch.setattr(share_races, "CUT_ERROR", 1e-300)
    assert np.abs(cut - Engine(model).tally({"wins": counts.wins}, 20_000)["wins"]).max() <= 1


def test_streams_are_standard_normal_and_independent():
    keys = streams.stream_keys(0, "local", map(str, range(20)), "ABC").ravel()
    draws = np.concatenate([streams.normals(keys, block) for block in range(40)], axis=1)
    assert draws.std() == pytest.approx(1, abs=0.002)
    assert np.mean(draws > 3) == pytest.approx(0.00135, rel=0.06)
    assert np.abs(np.corrcoef(draws) - np.eye(60)).max() < 4.5 / np.sqrt(draws.shape[1])
    assert abs(np.corrcoef(draws[:, 1:].ravel(), draws[:, :-1].ravel())[0, 1]) < 0.003


@st.composite
def elections(draw):
    parties, ridings = draw(st.integers(2, 5)), draw(st.integers(1, 8))
    share = st.one_of(st.none(), st.integers(0, 60))
    rows = [
        np.array([draw(st.integers(1, 60)), *(draw(share) for _ in range(parties - 1))], float)
        for _ in range(ridings)
    ]
    shares = [(row / np.nansum(row) * draw(st.integers(91, 102))).round(1) for row in rows]
    regions, seats = (
        draw(st.lists(kind, min_size=ridings, max_size=ridings))
        for kind in (st.sampled_from(["N", "S", "E"]), st.integers(1, 4))
    )
    return table(shares, regions, seats=seats), {"zero_sum": draw(st.booleans())}


@given(elections())
def test_seats_total_the_house_in_every_draw(election):
    frame, errors = election
    forecast = simulate(frame, errors, 301)
    block = Engine(forecast.model).block(0)
    assert (block.seats.sum(axis=0) == frame.seats.sum()).all()
    assert forecast.seats.projection.sum() == frame.seats.sum()
    assert (forecast.riding_parties.groupby("riding_id").wins.sum() == 301).all()
    assert forecast.outcomes.probability.sum() == pytest.approx(1)


@given(elections(), st.randoms(use_true_random=False))
def test_the_order_of_rows_columns_and_parties_does_not_matter(election, random):
    frame, errors = election
    rows, columns = (random.sample(list(axis), len(axis)) for axis in frame.axes)
    parties = [code for code in frame if len(code) == 1]
    one = simulate(frame, errors, 200)
    shuffled = simulate(frame.loc[rows, columns], errors, 200, parties=parties)
    for name, found in one.tables.items():
        assert found.to_csv() == shuffled[name].to_csv()
    reordered = simulate(frame, errors, 200, parties=parties[::-1])
    assert one.ridings.equals(reordered.ridings)
    assert one.seats.values.tolist() == reordered.seats.values.tolist()[::-1]
