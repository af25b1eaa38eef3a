from statistics import NormalDist

import numpy as np
import pytest

import writsim
from writsim.publish.charts.riding import LEVELS
from writsim.publish.report.share_curves import bar_heights, share_histograms


def model_of(write, row):
    write("ridings.csv", f"riding,region,A,B,C\nOnly,X,{row}\n")
    config = "parties: [A, B, C]\nridings: ridings.csv\nerrors: {regional: 3, local: 4}"
    return writsim.simulate(write("e.yaml", config)).model


def test_a_histogram_is_the_normal_curve_of_the_stated_errors(write):
    counts = share_histograms(model_of(write, "60,40,"), 5000)[0, 0]
    expected = [NormalDist(60, 5).cdf(share + 0.5) for share in range(101)]
    assert counts.sum() == 5000
    assert counts.cumsum() / 5000 == pytest.approx(expected, abs=0.02)


def test_large_parties_share_a_scale_and_a_small_one_is_lowered_to_it(write):
    counts = np.zeros((1, 3, 101), int)
    counts[0, [0, 1, 2], [60, 39, 1]] = 100, 200, 3000
    heights = bar_heights(counts, model_of(write, "60,39,1"))
    assert heights.max(axis=2).tolist() == [[LEVELS / 2, LEVELS, LEVELS]]
