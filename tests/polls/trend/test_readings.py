import numpy as np
import pytest
from invented_polls import country, make_polls, nation

from writsim.polls.trend.readings import independent_readings

THREE = country([[50, 45, 0], [40, 35, 20], [45, 50, 0]], [0.6, 0.3, 0.1])
SHARES = [45, 45, 6]


def samples(rows, geography=THREE, tracker_days=3):
    readings = independent_readings(make_polls(rows), geography, 1000, tracker_days)
    return [round(reading.sample) for reading in readings]


def one_poll(**sizes):
    return [("A", 0, 2, size, area, SHARES) for area, size in sizes.items()]


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ({"N": 2000, "S": 2000, "E": 2000, "national": 2000}, [1200, 600, 200, 2000]),
        ({"N": 2000, "S": 2000, "E": 2000}, [1200, 600, 200]),
        ({"S": 2000, "national": 2000}, [600, 2000]),
        ({"S": np.nan, "national": np.nan}, [300, 1000]),
        ({"N": 900, "S": 800, "E": 300, "national": 2000}, [900, 800, 300, 2000]),
        ({"N": 900, "S": 800, "E": 300}, [900, 800, 300]),
        ({"N": 900, "S": 800, "E": 300, "national": np.nan}, [900, 800, 300, 2000]),
        ({"S": 500}, [500]),
        ({"S": 500, "E": 500}, [500, 500]),
        ({"S": 500, "national": 1500}, [500, 1500]),
    ],
)
def test_a_row_gets_its_own_part_of_the_sample(sizes, expected):
    assert samples(one_poll(**sizes)) == expected


def test_a_regional_party_is_read_from_its_region_alone():
    rows = [("A", 0, 2, 1000, "S", [40, 35, 20]), ("A", 0, 2, 1000, "national", SHARES)]
    region, whole = independent_readings(make_polls(rows), THREE, 1000, 3)
    np.testing.assert_array_equal(whole.shares, [45, 45, np.nan])
    np.testing.assert_array_equal(region.national, [45, 45, np.nan])


def test_a_tracker_counts_each_interview_once_from_the_newest_back():
    rows = [("A", day, day + 2, 1200, "national", SHARES) for day in range(8)]
    readings = independent_readings(make_polls(rows), nation(3), 1000, 3)
    assert [reading.rows for reading in readings] == [(1,), (4,), (7,)]


def test_daily_polls_with_one_date_are_taken_for_a_tracker():
    rows = [("A", day, day, 1200, "national", SHARES) for day in range(9)]
    assert samples(rows) == [1200] * 3
    assert samples(rows, tracker_days=1) == [1200] * 9


def test_a_slight_overlap_costs_only_its_days():
    rows = [("A", 0, 9, 1000, "national", SHARES), ("A", 9, 18, 1000, "national", SHARES)]
    assert samples(rows) == [900, 1000]


def test_two_versions_of_a_poll_are_averaged():
    rows = [
        ("A", 0, 2, 900, "national", [40, 50, 6]),
        ("A", 0, 2, 800, "national", [44, 46, np.nan]),
    ]
    (reading,) = independent_readings(make_polls(rows), nation(3), 1000, 3)
    assert (reading.shares.tolist(), reading.sample) == ([42, 48, 6], 900)
