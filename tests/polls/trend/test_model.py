from dataclasses import astuple, replace

import numpy as np
import pytest
from invented_polls import START, campaign, country, make_polls, nation

from writsim.election import Polls
from writsim.polls.trend import learning, model
from writsim.polls.trend.assumptions import Anchor, Assumptions, Prior
from writsim.polls.trend.model import fit_trend
from writsim.problems import InputError

LEVEL = [45, 35, 20]


def fit(rows, day, geography=None, **assumptions):
    geography = geography or nation(len(rows[0][-1]))
    return fit_trend(make_polls(rows), geography, 0.5, Assumptions(START + day, **assumptions))


def steady(days=range(0, 60, 5), firms="ABC", shares=LEVEL):
    return [(firm, day, day, 1000, "national", shares) for day in days for firm in firms]


@pytest.mark.parametrize(("regions", "ahead"), [(1, 0), (3, 30)])
def test_ninety_percent_intervals_cover_and_house_effects_are_recovered(regions, ahead):
    path, last, house, planted, found = [], [], [], [], []
    for seed in range(80):
        made = campaign(seed, regions, ahead=ahead)
        target = Assumptions(START + 119, START + 119 + ahead, draws=1000)
        trend = fit_trend(made.polls, made.geography, 0.5, target)
        assert trend.learned.converged
        truth = made.regional[-len(trend.days) :]
        path.append((np.abs(trend.mean[:, :-1] - truth) < 1.645 * trend.sd[:, :-1]).mean())
        low, high = np.quantile(trend.votes.draws, [0.05, 0.95], axis=2)
        miss = truth[-1] - trend.votes.regional
        last.append((low < miss) & (miss < high))
        house.append(np.abs(trend.effects - made.effects) < 1.645 * trend.effects_sd)
        planted.append(made.effects)
        found.append(trend.effects)
    for covered in (path, last, house):
        assert 0.85 <= np.mean(covered) <= 0.95
    assert np.corrcoef(np.ravel(planted), np.ravel(found))[0, 1] > 0.9


@pytest.mark.parametrize("step", [0.1, 0.4])
def test_step_sizes_and_party_correlations_are_learned(step):
    made = campaign(3, days=600, polls=700, step=step)
    trend = fit_trend(made.polls, made.geography, 0.5, Assumptions(START + 600))
    sd = np.sqrt(np.diag(trend.daily_step))
    assert sd == pytest.approx(step * np.sqrt(2 / 3), rel=0.3)
    assert (trend.daily_step / np.outer(sd, sd))[np.triu_indices(3, 1)] == pytest.approx(
        -0.5, abs=0.25
    )


def test_one_poll_gives_its_own_shares_and_sampling_error():
    trend = fit(steady([0], "A"), 0, design_effect=1, poll_error=0)
    assert trend.votes.national == pytest.approx(LEVEL, abs=0.01)
    assert trend.sd[-1, -1] == pytest.approx([1.57, 1.51, 1.26], rel=0.06)


def test_uncertainty_grows_with_the_days_since_the_last_poll():
    today = fit(steady(), 55, step=0.2)
    later = fit(steady(), 55, step=0.2, election_date=START + 455)
    assert later.votes.national == pytest.approx(today.votes.national)
    added = later.sd[-1, -1] ** 2 - today.sd[-1, -1] ** 2
    assert added[0] == pytest.approx(400 * 0.2**2, rel=0.01)
    assert later.votes.draws.std(axis=2)[0] == pytest.approx(later.sd[-1, 0], rel=0.01)


@pytest.mark.parametrize("firm", ["A", "Newcomer"])
@pytest.mark.parametrize("sample", [1000, 20_000])
def test_one_wild_last_poll_barely_moves_the_trend(firm, sample):
    made = campaign(5)
    rows = list(zip(*astuple(made.polls), strict=True))
    rows = [(f, (s - START).item().days, (e - START).item().days, *rest) for f, s, e, *rest in rows]
    clean = fit(rows, 121)
    wild = (firm.replace("A", "Firm 0"), 121, 121, sample, "national", [62, 15, 20])
    trend = fit([*rows, wild], 121)
    assert trend.votes.national == pytest.approx(clean.votes.national, abs=0.5)
    assert trend.trust[-1] < 0.1
    assert trend.learned.converged
    assert fit([*rows, wild], 121, robust=False).votes.national[0] > clean.votes.national[0] + 1.5


def test_a_real_jump_is_followed():
    trend = fit(steady() + steady([60, 65], shares=[57, 25, 18]), 65)
    assert trend.votes.national[0] > 55


@pytest.mark.parametrize("firms", ["ABCDE", "A"])
def test_two_polls_that_agree_on_a_jump_are_not_wild(firms):
    rows = [
        (firms[day % len(firms)], day, day, 1000, "national", LEVEL) for day in range(0, 150, 3)
    ]
    rows += [(firms[0], 150, 150, 1000, "national", [30, 50, 20])]
    assert fit(rows, 153).votes.national == pytest.approx(LEVEL, abs=0.2)
    rows += [(firms[-1], 153, 153, 1000, "national", [31, 49, 20])]
    trend, trusting = fit(rows, 153), fit(rows, 153, robust=False)
    assert trend.votes.national == pytest.approx(trusting.votes.national, abs=0.2)
    assert trend.votes.national[0] < 35
    assert not trend.wild.any()


def test_a_party_takes_nothing_from_the_others_before_it_appears():
    before, after = [55, 45, np.nan], [40, 30, 30]
    trend = fit(steady(shares=before) + steady(range(200, 260, 5), shares=after), 255)
    assert trend.mean[0, -1] == pytest.approx(before, abs=2, nan_ok=True)
    assert trend.votes.national == pytest.approx(after, abs=1)


def test_regional_rows_add_nothing_to_what_their_poll_says_of_the_nation():
    last = [[50, 30, 20], [40, 40, 20]]
    geography = country(last, [0.5, 0.5])
    rows = steady([0], "A")
    regional = [("A", 0, 0, 1000, name, shares) for name, shares in zip("NS", last, strict=True)]
    noise = {"design_effect": 1, "poll_error": 0}
    alone, both = fit(rows, 0, geography, **noise), fit(rows + regional, 0, geography, **noise)
    assert both.sd[-1, -1] == pytest.approx(alone.sd[-1, -1], rel=0.01)
    assert (both.sd[-1, 0] < alone.sd[-1, 0]).all()


def test_national_polls_move_every_region_where_a_party_runs():
    geography = country([[50, 50, 0], [30, 30, 40]], [0.75, 0.25])
    votes = fit(steady(shares=[50, 42, 8]), 55, geography).votes
    assert votes.national == pytest.approx([50, 42, 8], abs=0.2)
    assert geography.weights @ votes.regional == pytest.approx(votes.national)
    assert votes.regional.sum(axis=1).max() <= 100 + 1e-9
    assert votes.regional[:, 2] == pytest.approx([0, 32], abs=0.2)
    assert (votes.regional[:, 0] > [53, 33]).all()
    assert not votes.draws[0, 2].any()


def test_house_effects_centre_on_zero_unless_a_result_anchors_them():
    rows = steady(firms="A", shares=[48, 32, 20]) + steady(firms="B", shares=[46, 34, 20])
    assert fit(rows, 55).effects[:, 0] == pytest.approx([1, -1], abs=0.15)
    result = Anchor(START + 30, np.array([[np.nan] * 3, LEVEL]))
    anchored = fit(rows, 55, anchors=(result,))
    assert anchored.mean[30, -1] == pytest.approx(LEVEL, abs=0.02)
    assert anchored.effects[:, 0] == pytest.approx([3, 1], abs=0.35)


def test_a_change_of_method_is_not_a_change_of_opinion():
    rows = steady(firms="BC") + steady(range(0, 30, 5), "A", [51, 29, 20])
    rows += steady(range(30, 60, 5), "A")
    trend = fit(rows, 55, method_changes={"A": (START + 30,)})
    assert trend.methods == (("A", 0), ("A", 1), ("B", 0), ("C", 0))
    assert trend.effects[0, 0] - trend.effects[1, 0] == pytest.approx(6, abs=1)
    assert np.ptp(trend.mean[:, -1, 0]) < 0.5


def test_a_party_has_no_trend_until_a_poll_reports_it():
    early = steady(range(0, 30, 5), shares=[50, 45, np.nan, np.nan])
    trend = fit(early + steady(range(30, 60, 5), shares=[46, 43, 8, np.nan]), 55)
    assert np.isnan(trend.mean[:30, -1, 2]).all()
    assert trend.votes.national[:3] == pytest.approx([46, 43, 8], abs=0.8)
    assert np.isnan(trend.votes.national[3])
    assert not trend.votes.draws[:, 3].any()


def test_a_prior_pulls_the_path_and_the_draws_as_election_day_nears():
    settings = {"election_date": START + 255, "step": 0.2}
    free = fit(steady(), 55, **settings)
    prior = Prior(0, (1,), np.array([35.0]), np.array([[9.0]]))
    pulled = fit(steady(), 55, priors=(prior,), **settings)
    variance = free.sd[-1, -1, 0] ** 2
    assert pulled.votes.national[0] == pytest.approx(45 - 10 * variance / (variance + 9), abs=0.02)
    assert pulled.sd[-1, -1, 0] == pytest.approx((1 / variance + 1 / 9) ** -0.5, rel=0.01)
    assert pulled.votes.draws.std(axis=2)[0] == pytest.approx(pulled.sd[-1, 0], rel=0.03)
    assert (np.diff(pulled.mean[55:, -1, 0]) < 0).all()
    assert pulled.mean[55, -1, 0] > 44.5
    assert pulled.votes.national.sum() == pytest.approx(100, abs=0.3)


def test_draws_follow_the_seed_in_mirrored_pairs_whatever_the_order_of_rows():
    made = campaign(2, regions=3)
    order = np.random.default_rng(0).permutation(len(made.polls))
    shuffled = Polls(*(column[order] for column in astuple(made.polls)))
    assumptions = Assumptions(START + 120)
    draws = fit_trend(made.polls, made.geography, 0.5, assumptions).votes.draws
    assert (fit_trend(shuffled, made.geography, 0.5, assumptions).votes.draws == draws).all()
    assert draws[..., ::2] == pytest.approx(-draws[..., 1::2])
    other = fit_trend(made.polls, made.geography, 0.5, replace(assumptions, seed=1)).votes.draws
    assert not np.allclose(other, draws)


def test_merging_dates_to_learn_the_variances_changes_little(monkeypatch):
    made = campaign(4, regions=3, polls=150)
    exact = fit_trend(made.polls, made.geography, 0.5, Assumptions(START + 120))
    monkeypatch.setattr(model, "LEARNING_WORK", 0)
    merged = fit_trend(made.polls, made.geography, 0.5, Assumptions(START + 120))
    assert merged.sizes != exact.sizes
    assert merged.votes.regional == pytest.approx(exact.votes.regional, abs=0.2)
    assert merged.sd[-1] == pytest.approx(exact.sd[-1], rel=0.12)


def test_every_size_can_be_fixed():
    trend = fit(steady(), 55, step=0.2, house_effect=0, design_effect=1, poll_error=0)
    assert trend.sizes == {}
    assert trend.learned.converged
    assert trend.votes.national == pytest.approx(LEVEL, abs=0.01)


def test_a_fit_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(learning, "MOST_ITERATIONS", 1)
    assert not fit(steady(), 55).learned.converged


def test_a_model_too_large_is_refused_before_it_is_built():
    geography = replace(
        nation(3),
        regions=tuple(map(str, range(1000))),
        weights=np.full(1000, 0.001),
        runs=np.ones((1000, 3), dtype=bool),
    )
    with pytest.raises(InputError, match="1,000 regions"):
        fit(steady(), 55, geography)


def test_a_prior_is_weighed_against_the_shared_error_even_on_the_eve():
    prior = Prior(0, (1,), np.array([39.0]), np.array([[9.0]]))
    settings = {"election_date": START + 56, "shared_error": 3.0}
    free, pulled = fit(steady(), 55, **settings), fit(steady(), 55, priors=(prior,), **settings)
    variance = free.sd[-1, -1, 0] ** 2 + 9
    assert pulled.votes.national[0] == pytest.approx(45 - 6 * variance / (variance + 9), abs=0.03)
    assert pulled.mean[55, -1, 0] == pytest.approx(45, abs=0.2)
    assert pulled.votes.draws.mean(axis=2) == pytest.approx(0, abs=0.01)


def test_how_polls_ask_about_pooled_others_stays_out_of_the_race():
    others = np.random.default_rng(0).choice([1, 12], 36)
    rows = [
        (*row[:-1], [0.55 * (100 - other), 0.45 * (100 - other), other])
        for row, other in zip(steady(), others, strict=True)
    ]
    trend = fit(rows, 55, pooled=(2,))
    national, draws = trend.votes.national, trend.votes.draws[0]
    assert national[0] / national[:2].sum() == pytest.approx(0.55, abs=0.001)
    assert national[2] == pytest.approx(others.mean(), abs=2)
    assert national.sum() == pytest.approx(100)
    assert draws.sum(axis=0) == pytest.approx(0, abs=1e-9)
    clean = fit(steady(shares=[52, 42, 6]), 55, pooled=(2,)).votes.draws[0]
    assert np.std(draws[0] - draws[1]) == pytest.approx(np.std(clean[0] - clean[1]), rel=0.15)
    assert not trend.wild.any()
