"""Forecasts against what happened.

A run or a table becomes `claims`, and `score` sets those against the results. `comparison` does so
for the files that `writsim score` is given, and `output`, `text` and `charts` write it out.
"""

from writsim.evaluation.scoring.claims import find_rows
from writsim.evaluation.scoring.score import Score, score_run

__all__ = ["Score", "find_rows", "score_run"]
