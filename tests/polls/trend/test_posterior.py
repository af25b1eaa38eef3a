"""The solver, against statsmodels' Kalman smoother and the likelihood that it reports."""

import numpy as np
import pytest
from invented_polls import START, campaign
from statsmodels.tsa.statespace.kalman_smoother import KalmanSmoother

from writsim.polls.trend.assumptions import Anchor, Assumptions
from writsim.polls.trend.design import design_for
from writsim.polls.trend.path import Calendar, daily_variance
from writsim.polls.trend.posterior import Posterior, house_precision
from writsim.polls.trend.readings import independent_readings
from writsim.polls.trend.scaling import scaling_for
from writsim.polls.trend.slopes import slopes_at
from writsim.polls.trend.variances import Family

RESULT = np.array([[np.nan] * 3] * 3 + [[37, 36, 24]])


def system(anchors=()):
    made = campaign(1, regions=3, days=45, polls=16, firms=3)
    made.polls.shares[::5, 2] = np.nan
    assumptions = Assumptions(
        START + 50,
        campaign_start=START + 20,
        method_changes={"Firm 1": (START + 25,)},
        anchors=anchors,
        design_effect=1.5,
        poll_error=0.5,
    )
    readings = independent_readings(made.polls, made.geography, 1000, 3)
    weights = made.geography.weights
    design = design_for(readings, scaling_for(readings, made.geography), weights, assumptions)
    family = Family(assumptions, 3, weights, 0.5 + 0.5 * np.eye(3), design.days[0])
    return design, family, np.random.default_rng(0).normal(0, 0.5, len(family))


def kalman(design, family, free):
    """One step for every day, with the house effects as states that never move."""
    variances = family.at(free, design)
    days = np.arange(design.days[0], design.days[-1] + 1)
    states, effects = len(variances.step), 3 * len(design.methods)
    width = 3 * np.bincount(design.dates).max()
    values = np.full((len(days), width), np.nan)
    loadings = np.zeros((width, states + effects, len(days)))
    noise = np.zeros((width, width, len(days)))
    for row, date in enumerate(design.dates):
        day = int(design.days[date] - days[0])
        cells = 3 * (row - design.bounds[date]) + np.arange(3)
        values[day, cells] = np.where(design.reported[row], design.values[row], np.nan)
        loadings[cells, :states, day] = design.on_state[row]
        first = states + 3 * design.houses[row]
        loadings[cells, first : first + 3, day] = design.on_house[row]
        noise[cells, cells, day] = variances.noise[row]
    smoother = KalmanSmoother(width, states + effects, states)
    smoother.bind(values)
    smoother["design"], smoother["obs_cov"] = loadings, noise
    smoother["transition"] = np.eye(states + effects)
    smoother["selection"] = np.eye(states + effects, states)
    spans = np.append(np.diff(family.clock(free, days)), 1)
    smoother["state_cov"] = variances.step[:, :, None] * spans
    start = np.zeros((states + effects, states + effects))
    start[:states, :states] = variances.start
    houses = np.linalg.inv(house_precision(design.methods, not family.assumptions.anchors))
    start[states:, states:] = np.kron(houses, variances.house)
    smoother.initialize_known(np.zeros(states + effects), start)
    return days, smoother.smooth()


def solve(design, family, free):
    return Posterior(design, family.at(free, design), np.ones(len(design.dates)))


@pytest.mark.parametrize("anchors", [(), (Anchor(START + 10, RESULT),)])
def test_every_day_agrees_with_statsmodels(anchors):
    design, family, free = system(anchors)
    days, expected = kalman(design, family, free)
    posterior = solve(design, family, free)
    calendar = Calendar.of(family.clock(free, days), family.clock(free, design.days))
    variance = daily_variance(calendar, posterior, np.eye(9), np.zeros((len(design.days), 9, 0)))

    assert len(design.days) < len(days) / 2
    assert calendar.between(posterior.path) == pytest.approx(
        expected.smoothed_state[:9].T, abs=1e-5
    )
    assert variance == pytest.approx(np.diagonal(expected.smoothed_state_cov)[:, :9], rel=1e-3)
    assert posterior.effects.ravel() == pytest.approx(expected.smoothed_state[9:, -1], abs=1e-5)
    covariance = expected.smoothed_state_cov[:, :, -1]
    assert posterior.effects_covariance == pytest.approx(covariance[9:, 9:], abs=1e-5)
    last = posterior.covariance_with_last(np.eye(9))[-1]
    assert last == pytest.approx(covariance[:9, :9], abs=1e-5)
    row = np.zeros((3, len(covariance)))
    row[:, :9] = design.on_state[-1]
    row[:, 9 + 3 * design.houses[-1] :][:, :3] = design.on_house[-1]
    assert posterior.fit_covariance[-1] == pytest.approx(row @ covariance @ row.T, abs=1e-8)


def test_slopes_are_those_of_the_likelihood_and_the_mean():
    design, family, free = system()
    slopes = slopes_at(free, family, solve(design, family, free))
    for index, nudge in enumerate(1e-3 * np.eye(len(free))):
        up, down = (kalman(design, family, free + sign * nudge)[1] for sign in (1, -1))
        assert slopes.gradient[index] == pytest.approx((up.llf - down.llf) / 2e-3, abs=2e-3)
        moved = (up.smoothed_state - down.smoothed_state)[:, -1] / 2e-3
        assert slopes.path[-1, :, index] == pytest.approx(moved[:9], abs=2e-3)
        assert slopes.effects[:, index] == pytest.approx(moved[9:], abs=2e-3)
