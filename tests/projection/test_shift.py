import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from writsim.projection.shift import shifted

_ = np.nan


@pytest.mark.parametrize(
    ("shares", "points", "expected"),
    [
        ([45, 40, 15], [-3, 3, _], [42, 43, 15]),
        ([40, 45, 15], [-4, _, _], [36, 48, 16]),  # the rest gain in proportion
        ([40, 30, 20], [6, _, _], [46, 27, 18]),  # and unnamed others pay their part
        ([40, 45, 15], [-4, 0, _], [36, 45, 19]),  # a zero holds a party still
        ([2, 58, 40], [-3, 3, _], [0, 61, 39]),
        ([60, _, 40], [-3, 3, _], [57, _, 43]),
        ([98, 2, _], [5, _, _], [100, 0, _]),
        ([50, 46, 4], [6, 2, _], [53, 47, 0]),  # gains are cut back alike
        ([50, 50, _], [-3, -3, _], [47, 47, _]),
    ],
)
def test_worked_cases(shares, points, expected):
    np.testing.assert_allclose(shifted(np.array([shares], float), np.array([points]))[0], expected)


def rows(values):
    return st.lists(values | st.just(_), min_size=4, max_size=4).map(lambda row: np.array([row]))


@settings(max_examples=200)
@given(rows(st.floats(0, 100)), rows(st.floats(-100, 100)))
def test_shares_stay_shares(shares, points):
    shares *= 100 / max(np.nansum(shares), 100)
    moved = shifted(shares, points)
    assert (np.isnan(moved) == np.isnan(shares)).all()
    assert not (moved < 0).any()
    assert np.nansum(moved) <= 100 + 1e-8
    assert np.array_equal(shifted(shares, points * 0), shares, equal_nan=True)
