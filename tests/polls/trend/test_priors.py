import numpy as np
import pytest
from scipy import stats

from writsim.polls.trend.assumptions import Prior
from writsim.polls.trend.priors import Belief, mirrored, weigh_priors


def weighed(mean, sd, prior_mean, scale, degrees):
    random = np.random.default_rng(0)
    draws = mean + sd * mirrored(random.standard_normal((1, 20_000)))
    prior = Prior(0, (0,), np.array([prior_mean]), np.array([[scale**2]]), degrees)
    return weigh_priors(Belief(np.array([mean]), np.array([[sd**2]]), draws), (prior,), random)


def test_a_normal_prior_is_a_precision_weighted_mean():
    after = weighed(50.0, 3.0, 40.0, 4.0, None)
    assert after.mean[0] == pytest.approx(46.4)
    assert after.covariance[0, 0] == pytest.approx(2.4**2)
    assert after.draws.std() == pytest.approx(2.4, rel=0.02)


@pytest.mark.parametrize(("mean", "degrees"), [(54.0, 4), (38.0, 4), (70.0, 1), (54.0, 1000)])
def test_a_t_prior_matches_numerical_integration(mean, degrees):
    grid = np.linspace(0, 100, 20_001)
    density = stats.norm.pdf(grid, mean, 4.5) * stats.t.pdf(grid, degrees, 35.6, 3.4)
    density /= density.sum()
    centre = density @ grid

    after = weighed(mean, 4.5, 35.6, 3.4, degrees)

    assert after.mean[0] == pytest.approx(centre, abs=0.01)
    assert after.covariance[0, 0] == pytest.approx(density @ (grid - centre) ** 2, rel=0.01)
    quantiles = np.interp([0.025, 0.5, 0.975], density.cumsum(), grid)
    assert np.quantile(after.draws, [0.025, 0.5, 0.975]) == pytest.approx(quantiles, abs=0.2)
