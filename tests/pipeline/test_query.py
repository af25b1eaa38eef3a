from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from writsim.config.load import load
from writsim.pipeline.prepare import prepare
from writsim.pipeline.query import Questions
from writsim.pipeline.query.parser import parse
from writsim.pipeline.query.words import Names
from writsim.problems import InputError, Problems
from writsim.simulation.engine import Engine
from writsim.summary.events import happens

RIDINGS = pd.DataFrame(
    [
        ["01", "St. John's East", "Coast and Isles", 1, 34, 33, 33, 0],
        ["02", "Côte-Nord—Lac", "Coast and Isles", 2, 33, 34, 0, 33],
        ["03", "Hill", "IN", 3, 25, 25, 25, 25],
        ["04", "Hill West", "IN", 4, 30, 30, 30, 10],
    ],
    columns=["riding_id", "riding", "region", "seats", "A", "Bloc Québécois", "not", "class"],
)
JOB = load(
    {
        "parties": {"A": "People's", "Bloc Québécois": None, "not": None, "class": None},
        "coalitions": {"Left wing": ["A", "class"], "A-class": ["A", "not"]},
        "ridings": RIDINGS,
        "report": {"regions": {"IN": "Inland"}},
    }
)
MODEL = prepare(JOB).model
BLOCK = Engine(MODEL).block(0, 500)
NAMES = Names(JOB.config, MODEL.ridings)
# Worked out from the winners alone. The party axis is A, Bloc Québécois, class, not.
WON = BLOCK.winners[None] == np.arange(4)[:, None, None]
A, B, C, N = SEATS = np.einsum("prs,r->ps", WON, [1, 2, 3, 4])
A_IN, B_IN = np.einsum("prs,r->ps", WON[:2], [0, 0, 3, 4])


def evaluate(text):
    return happens(parse(text, NAMES, []), BLOCK, np.array([3, 7]))


CASES = {
    "A + Bloc Québécois >= 6": A + B >= 6,
    "people's + bloc quebecois ≥ majority": A + B >= 6,
    "not > class": N > C,
    'not "not" > 2 AND class = 0 or A == 4': (N <= 2) & (C == 0) | (A == 4),
    "not (A > 2 or class > 2)": (A <= 2) & (C <= 2),
    "2 <= A < 5": (A >= 2) & (A < 5),
    "A - class - 1 > -2": A - C > -1,
    "A + 2 * class > 7": A + 2 * C > 7,
    "A / house == 0.1 * 3": A == 3,
    "A > max(class, 'not', 3)": np.maximum(np.maximum(C, N), 3) < A,
    "Left wing >= 5": A + C >= 5,
    '"A-class" >= 5': A + N >= 5,
    "majority(A + Left wing)": A + C >= 6,
    "most_seats(A)": SEATS[1:].max(axis=0) < A,
    "minority(A)": (SEATS[1:].max(axis=0) < A) & (A < 6),
    "tie": (SEATS.max(axis=0) == SEATS).sum(axis=0) > 1,
    "A in IN >= 4": A_IN >= 4,
    "A in national >= 4": A >= 4,
    "A in Inland >= 4": A_IN >= 4,
    "class > 0 and A / class >= 2": (C > 0) & (A >= 2 * C),
    "class == 0 or not A / class >= 2": (C == 0) | (A < 2 * C),
    "majority(A, IN)": A_IN >= 4,
    "A - A[IN] == seats(A, Coast and Isles) and A > 2": A > 2,
    "(A > Bloc Québécois) in IN": A_IN > B_IN,
    "A in Coast and Isles > 0 and A in IN > 0": (A_IN < A) & (A_IN > 0),
    "A wins St. John's East and not A wins Cote-Nord--Lac": WON[0, 0] & ~WON[0, 1],
    "A wins Hill or wins(class, Hill West)": WON[0, 2] | WON[2, 3],
    "Left wing wins 02": WON[0, 1] | WON[2, 1],
    "(A wins john) + (A wins 03) + (A wins 04) >= 2": WON[0, [0, 2, 3]].sum(axis=0) >= 2,
}


@pytest.mark.parametrize("text", CASES)
def test_an_event_is_true_in_the_right_draws(text):
    assert 0 < CASES[text].sum() < len(BLOCK)
    assert (evaluate(text) == CASES[text]).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A", "a yes or a no"),
        ("A and class > 2", "a yes or a no"),
        ("clas > 2", "Did you mean 'class'"),
        ("A in Nowhere > 2", "not a region"),
        ("A wins Hil", "matches 2 ridings"),
        ("A wins Inland", "is a region"),
        ("A + class in IN > 2", "unclear how much"),
        ("A-class > 2", "could be a minus"),
        ("(A > 2", r"expected '\)' at the end"),
        ("A.real > 2", "not a party"),
        ("A ** 9 > 2", "expected a party or a number"),
        ("(" * 31 + "A > 2" + ")" * 31, "limit of 30"),
        ("A+" * 2500 + "A > 2", "limit of 5,000"),
        ("1 < (" * 20 + "A" + ") < 9" * 20, "middle of a chain"),
    ],
)
def test_a_bad_question_says_why(text, message):
    with pytest.raises(InputError, match=message):
        evaluate(text)


def test_the_longest_and_deepest_questions_are_answered():
    assert (evaluate("A+" * 2490 + "A > 0") == (A > 0)).all()
    assert (evaluate("not " * 1200 + "(" * 30 + "A > 0" + ")" * 30) == (A > 0)).all()


def test_dividing_by_no_seats_is_refused():
    with pytest.raises(InputError, match="divides by zero"):
        Questions(JOB.config, MODEL, ["A / class > 1"], [], Problems()).answers(500)


def test_a_condition_can_rule_out_dividing_by_no_seats():
    seats = Engine(MODEL).block(0, 2000).seats
    [answer] = Questions(JOB.config, MODEL, ["A / class > 1"], ["class > 0"], Problems()).answers(
        2000
    )
    assert answer.probability == (seats[0] > seats[2])[seats[2] > 0].mean()


PIECES = [
    *"A not class in IN wins Hill 03 and or house tie majority max vote 2 0 1e9 Left wing".split(),  # noqa: SIM905
    *"()[],+-*/<>=!'\"",
]


@settings(max_examples=1000)
@given(
    st.sampled_from(list(CASES)),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(PIECES) | st.text())),
)
def test_any_text_gives_an_answer_or_a_message(text, edits):
    for place, length, piece in edits[:4]:
        start = int(place * len(text))
        text = f"{text[:start]} {piece}{text[start + length :]}"
    with suppress(InputError):
        assert evaluate(text).shape == (len(BLOCK),)
