"""The chart files of a comparison."""

import re

import numpy as np

from writsim.config.parties import PALETTE
from writsim.config.systems import Words
from writsim.election import Ints
from writsim.evaluation.scoring.comparison import Comparison
from writsim.evaluation.scoring.score import Score
from writsim.evaluation.scoring.shares import compared
from writsim.publish.charts.score import error_map, reliability_chart, share_chart
from writsim.publish.charts.sheet import sheet_files
from writsim.publish.charts.style import chart_files
from writsim.publish.safe_write import Writer

MAPPED_PARTIES = 2


def score_charts(comparison: Comparison) -> dict[str, Writer]:
    scores = comparison.scores
    files: dict[str, Writer] = {}
    if odds := {found.claims.name: found.odds for found in scores if len(found.odds[0])}:
        files |= chart_files("charts/reliability", reliability_chart(odds))
    for number, found in enumerate(scores, 1):
        stem, cells = f"{number}-{_file_name(found.claims.name)}", comparison.cells
        if cells is not None:
            cells = cells[found.rows]
        elif (run := found.claims.run) and "layout" in run.tables:
            cells = run.layout[["col", "row"]].to_numpy()
        files |= _own_charts(found, stem, cells, comparison.words)
    return files


def _own_charts(found: Score, stem: str, cells: Ints | None, words: Words) -> dict[str, Writer]:
    claims, missed = found.claims, ~found.ridings["correct"].to_numpy(bool)
    if claims.shares is None:
        errors = np.full(len(missed), np.nan)
        title = f"{claims.name}: {words.ridings} missed"
        return sheet_files(
            error_map(f"{stem}-map", title, found.ridings, cells, errors, words.riding), ""
        )
    counted = compared(claims.shares, found.actual_shares)
    forecast = np.where(counted, claims.shares, np.nan)
    actual = np.where(counted, np.nan_to_num(found.actual_shares), np.nan)
    order = np.lexsort((-np.nansum(actual, axis=0), claims.parties.pooled))
    order = order[counted[:, order].any(axis=0)]
    parties = [_party(found, party) for party in order]
    title = f"{claims.name}: forecast against actual"
    chart = share_chart(title, parties, forecast[:, order], actual[:, order], missed)
    files = chart_files(f"charts/{stem}-shares", chart)
    for rank, party in enumerate(order[:MAPPED_PARTIES]):
        name = f"{stem}-map-{rank + 1}-{_file_name(claims.parties.codes[party])}"
        title = f"{claims.name}: {parties[rank][0]} share against the forecast"
        errors = (actual - forecast)[:, party]
        files |= sheet_files(error_map(name, title, found.ridings, cells, errors, words.riding), "")
    return files


def _party(found: Score, party: int) -> tuple[str, str]:
    code = found.claims.parties.codes[party]
    if run := found.claims.run:
        return run.config.parties[code].name, run.config.parties[code].colour
    return code, PALETTE[0]  # any other colour might pass for a party's own


def _file_name(text: str) -> str:
    return re.sub(r"\W+", "-", text).strip("-")[-30:]
