import numpy as np
import pytest
import statsmodels.api as sm

from writsim.polls.trend.fundamentals import regress


def test_a_national_regression_predicts_as_least_squares_does():
    random = np.random.default_rng(0)
    columns = np.column_stack([np.ones(9), random.normal(2, 2, 9), random.normal(40, 5, 9)])
    outcomes = columns @ [10, 1.2, 0.7] + random.normal(0, 3, 9)
    new = np.array([[1, -1.0, 45]])
    expected = sm.OLS(outcomes, columns).fit()

    fitted = regress(columns, outcomes, np.arange(9))
    mean, scale = fitted.predict(new)

    assert np.sqrt(np.diag(fitted.covariance)) == pytest.approx(expected.bse)
    assert mean == pytest.approx(expected.predict(new))
    assert np.sqrt(scale[0]) == pytest.approx(expected.get_prediction(new).se_obs)
    assert fitted.degrees == 6


def test_regions_of_one_election_miss_together():
    random = np.random.default_rng(1)
    elections = np.repeat(np.arange(8), 12)
    economy = random.normal(2, 2, 8)[elections]
    columns = np.column_stack([np.ones(96), economy, random.normal(45, 8, 96)])
    outcomes = columns @ [3, 1, 0.9] + random.normal(0, 3, 8)[elections] + random.normal(0, 2, 96)
    expected = sm.MixedLM(outcomes, columns, elections).fit()

    fitted = regress(columns, outcomes, elections)

    assert fitted.coefficients == pytest.approx(expected.fe_params, abs=0.01)
    assert np.sqrt(np.diag(fitted.covariance)) == pytest.approx(expected.bse_fe, rel=0.02)
    assert fitted.shared_variance == pytest.approx(expected.cov_re[0, 0], rel=0.02)
    assert fitted.own_variance == pytest.approx(expected.scale, rel=0.01)
    assert fitted.degrees == 6
