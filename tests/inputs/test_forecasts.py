from contextlib import suppress

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from writsim.evaluation.scoring.claims import table_claims
from writsim.inputs.forecasts import read_forecast
from writsim.inputs.reader import Reader
from writsim.problems import InputError


def claims(rows, columns=("riding_id", "party", "share", "probability")):
    reader = Reader(frames={"table": pd.DataFrame(rows, columns=list(columns))})
    table = read_forecast(reader, "table")
    reader.problems.stop_if_any()
    return table_claims(table, "table")


def test_independents_keep_the_top_share_and_add_their_chances():
    found = claims([[1, "A", 40, 0.7], [1, "IND", 35, 0.2], [1, "IND", 25, 0.1]])
    assert found.shares.tolist() == [[40, 35]]
    assert np.allclose(found.probabilities, [[0.7, 0.3, 0]])


def test_others_who_cannot_win_do_not_lead():
    assert claims([[1, "A", 30, 0.6], [1, "B", 28, 0.4], [1, "OTH", 42, 0]]).leaders == [0]


def test_a_blank_share_leaves_the_lead_to_the_odds():
    rows = [[1, "A", 42, 0.2], [1, "B", "", 0.8], [2, "A", "", 0.1], [2, "B", "", 0.9]]
    assert claims(rows).leaders.tolist() == [1, 1]


def test_a_tied_share_goes_to_the_better_odds_or_by_a_lot_that_ignores_row_order():
    assert claims([[1, "A", 50, 0.4], [1, "B", 50, 0.6]]).leaders == [1]
    rows = [[riding, party, 50, 0.5] for riding in range(20) for party in "AB"]
    assert claims(rows).leaders.tolist() == claims(rows[::-1]).leaders.tolist()
    assert set(claims(rows).leaders) == {0, 1}


def test_a_tables_odds_are_called_as_a_runs_are():
    odds = [1, 0.9998, 0.9502, 0.95, 0.7, 0.6998]
    rows = [[n, *row] for n, p in enumerate(odds) for row in (["A", p], ["B", 1 - p])]
    calls = claims(rows, ("riding_id", "party", "probability")).calls
    assert calls.tolist() == ["Safe", "Likely", "Likely", "Lean", "Lean", "Toss"]


FIGURES = st.sampled_from(["", "0", "0.5", "1", "50", "50%", "100", "-1", "1e99", "x"])


@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["1", "2", ""]), st.sampled_from([*"AB ", "OTH"]), FIGURES, FIGURES
        ),
        max_size=4,
    )
)
def test_any_table_gives_a_listed_leader_or_a_message(rows):
    with suppress(InputError):
        found = claims(rows)
        assert found.listed[np.arange(len(found.leaders)), found.leaders].all()
