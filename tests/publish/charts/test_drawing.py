import datetime
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from writsim.publish.charts import colours, style
from writsim.publish.charts.drawing import spread, ticks
from writsim.publish.charts.language import Language
from writsim.publish.charts.parliament import seat_places
from writsim.publish.charts.seat_ranges import Distribution, Range, distributions
from writsim.publish.charts.tile_map import call_paint, party_letters
from writsim.publish.charts.timeline import date_ticks
from writsim.summary.calls import CALLS

ENGLISH, FRENCH = Language("en"), Language("fr")


def test_numbers_and_dates_in_each_language():
    assert (ENGLISH.percent(42.5, 1), FRENCH.percent(42.5, 1)) == ("42.5%", "42,5\xa0%")
    assert (ENGLISH.number(-5000), FRENCH.number(5000)) == ("−5,000", "5\xa0000")
    assert [ENGLISH.change(x) for x in (3, -0.2, -3)] == ["+3", "0", "−3"]
    assert FRENCH.date(datetime.date(2025, 8, 1)) == "1er\xa0août 2025"


def test_contrast_matches_wcags_own_figures():
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colours.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@given(st.binary(min_size=3, max_size=3))
def test_any_partys_text_and_tiles_can_be_read(rgb):
    colour = "#" + rgb.hex()
    assert colours.contrast(colours.as_text(colour), "#ffffff") >= 4.5
    for paint, ink in (call_paint(colour, call) for call in CALLS):
        assert colours.contrast(paint.fill, ink) >= 4.5


def test_no_two_parties_share_a_letter():
    assert party_letters(["Liberal", "Labour", "La", "?"]) == ["L", "La", "0", "X"]
    assert party_letters(["Québec solidaire", "Parti libéral", "Parti québécois"]) == [
        "Q",
        "L",
        "PQ",
    ]


@pytest.mark.parametrize("house", [1, 2, 3, 7, 27, 120, 343, 538, 6500])
def test_every_seat_has_a_place_and_none_overlap(house):
    angles, radii, room = seat_places(house)
    places = radii * np.exp(1j * angles)
    assert len(places) == house
    assert (np.diff(angles) >= 0).all()
    gaps = abs(places[:, None] - places[:: 1 + house // 600])
    assert gaps[gaps > 0].min(initial=1) > 0.86 * room  # a dot's width


def test_a_majority_lies_wholly_right_of_the_line():
    row = Distribution(Range("A", "#ff0000", 5, 5, 6, ""), np.arange(4, 8), np.full(4, 0.25))
    shapes = distributions([row], (5, "5"), ENGLISH).shapes
    (inside,) = [shape for shape in shapes if shape.paint.fill == "#ff0000"]
    assert {s.points[0, 0] for s in shapes if s.paint.dashed} == {inside.points[:, 0].min()}


def test_ticks_are_round_and_labels_keep_apart():
    assert ticks(0, 243) == [0, 50, 100, 150, 200]
    assert ticks(43.5, 47) == [44, 45, 46, 47]
    assert spread([95, 10, 96], gap=10, last=100) == [90, 10, 100]


@given(st.dates(datetime.date(1950, 1, 1), datetime.date(2100, 1, 1)), st.integers(1, 9000))
def test_any_span_of_dates_gets_one_to_four_ticks(first, length):
    last = first + datetime.timedelta(length)
    days = [day for day, _ in date_ticks(first, last, ENGLISH)]
    assert 1 <= len(days) <= 4
    assert first <= min(days) <= max(days) <= last


def test_a_figure_keeps_its_text_and_ignores_the_users_matplotlib_settings():
    @style.house_style()
    def draw():
        figure = style.new_figure("$x^$ <b>")
        figure.subplots().plot([1, 2])
        return figure

    plain = style.render(draw(), "svg")
    with matplotlib.rc_context({"axes.facecolor": "red"}):
        assert style.render(draw(), "svg") == plain
    assert "$x^$ <b>" in ElementTree.fromstring(plain).itertext()
