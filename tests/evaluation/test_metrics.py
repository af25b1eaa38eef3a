import numpy as np
import pytest
import scoringrules
from hypothesis import given
from hypothesis import strategies as st

from writsim.evaluation.scoring import metrics

ODDS = np.array([[0.7, 0.2, 0.1], [0.5, 0.5, 0.0], [1.0, 0.0, 0.0]])


def test_brier_is_summed_over_parties():
    assert metrics.brier(ODDS, np.array([0, 1, 2])) == pytest.approx([0.14, 0.5, 2])


def test_log_loss_is_floored():
    assert metrics.log_loss(ODDS, np.array([0, 1, 2])) == pytest.approx(
        [0.356675, 0.693147, 9.21034]
    )


@given(st.floats(0.001, 0.999), st.integers(0, 1))
def test_two_party_scores_match_scoringrules(chance, won):
    odds, winner = np.array([[1 - chance, chance]]), np.array([won])
    assert metrics.brier(odds, winner)[0] == pytest.approx(
        2 * scoringrules.brier_score(won, chance)
    )
    assert metrics.log_loss(odds, winner)[0] == pytest.approx(scoringrules.log_score(won, chance))


@given(st.lists(st.integers(0, 40), min_size=2, max_size=30), st.integers(0, 60))
def test_crps_matches_scoringrules(draws, actual):
    seats, counts = np.unique(draws, return_counts=True)
    expected = scoringrules.crps_ensemble(float(actual), np.array(draws, float), estimator="nrg")
    assert metrics.crps(seats, counts / len(draws), actual) == pytest.approx(expected, abs=1e-9)


def test_crps_of_a_certain_forecast_is_its_miss():
    assert metrics.crps(np.array([150]), np.array([1.0]), 169) == 19


def test_rmse_is_around_zero():
    assert metrics.rmse(np.array([4, 5, 6])) == pytest.approx(5.07, abs=0.005)


def test_correlation_needs_variation():
    assert metrics.correlation(np.array([1, 2, 3]), np.array([1, 3, 2])) == pytest.approx(0.5)
    assert np.isnan(metrics.correlation(np.array([5, 5]), np.array([1, 2])))


def test_the_median_firm_is_rated_a_half():
    assert metrics.firm_ratings(np.array([0, 2, 4, 6, 20])).tolist() == [1, 0.75, 0.5, 0.25, 0]
