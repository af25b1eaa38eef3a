"""From the files that `score` is given to a comparison of forecasts."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from writsim import limits
from writsim.config.systems import Words
from writsim.election import Ints, Parties, Results
from writsim.evaluation.scoring.claims import Claims, find_rows, run_claims, table_claims
from writsim.evaluation.scoring.firms import firm_table, last_polls, own_polls
from writsim.evaluation.scoring.remarks import remark
from writsim.evaluation.scoring.score import Score, score
from writsim.inputs import seat_totals
from writsim.inputs.forecasts import parties_named, read_forecast
from writsim.inputs.layout import read_layout
from writsim.inputs.reader import Reader
from writsim.inputs.results import results_from, results_table
from writsim.inputs.table import Table
from writsim.names import listing, one_spelling
from writsim.problems import InputError
from writsim.publish.run_folder import read_run


@dataclass(frozen=True)
class Request:
    forecasts: Sequence[Path]
    results: Path
    baseline: Path | None = None
    seats: Path | None = None
    polls: Path | None = None
    layout: Path | None = None
    as_of: datetime.date | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)
    two_party: bool | None = None


@dataclass(frozen=True)
class Comparison:
    scores: Sequence[Score]
    unchanged: Mapping[str, int]  # by forecast: its ridings that kept their last winner
    firms: pd.DataFrame | None
    cells: Ints | None  # (riding of the results, 2) places on the map

    @property
    def words(self) -> Words:
        """The first run's, for every forecast: they are all of one election."""
        runs = (found.claims.run for found in self.scores)
        return next((run.config.words for run in runs if run), Words())


def compare(request: Request, reader: Reader) -> Comparison:
    problems, forecasts, tables = reader.problems, [], {}
    for path, name in _names(request.forecasts).items():
        with problems.carry_on():
            claims = _read_claims(reader, path, name)
            forecasts.append(replace(claims, renamed={**claims.renamed, **request.renamed}))
    # A table with a column for each party is read by every forecast's names for them.
    columns = {code: own for claims in forecasts for code, own in claims.party_names.items()}
    for path in filter(None, (request.results, request.baseline)):
        with problems.carry_on():
            tables[path] = results_table(reader, str(path), columns)
            results_from(tables[path], _largest_parties(tables[path]), {})  # for its problems
    if request.seats:
        with problems.carry_on():
            won = reader.table(str(request.seats), seat_totals.LAYOUT)
    problems.stop_if_any()
    scores, unchanged = [], {}
    for claims in forecasts:
        with problems.carry_on():
            results = _results(tables[request.results], claims)
            seats = seat_totals.seats_won(won, claims.party_names) if request.seats else None
            scores.append(score(claims, results, two_party=request.two_party, actual_seats=seats))
            remark(scores[-1], problems)
            if request.baseline and claims.ridings.seats.any():
                last = _results(tables[request.baseline], claims)
                own = claims.name, claims.ridings, claims.renamed
                held = last.winners[find_rows(*own, last.ridings, str(request.baseline))]
                unchanged[claims.name] = int((held == results.winners[scores[-1].rows]).sum())
    cells = None
    if request.layout and scores:
        layout = read_layout(reader, str(request.layout), results.ridings, request.renamed)
        cells = layout[["col", "row"]].to_numpy()
    problems.stop_if_any()
    firms = _firms(request, reader, tables[request.results], scores)
    return Comparison(scores, unchanged, firms, cells)


def _names(paths: Sequence[Path]) -> dict[Path, str]:
    """Each forecast's file or folder name, or its whole path where two share that."""
    short = {path: path.resolve().name if path.is_dir() else path.stem for path in paths}
    uses = Counter(short.values())
    return {path: name if uses[name] == 1 else path.as_posix() for path, name in short.items()}


def _read_claims(reader: Reader, path: Path, name: str) -> Claims:
    if path.is_dir():
        return run_claims(read_run(path), name)
    if path.suffix.lower() in (".yaml", ".yml"):
        raise InputError(f"{path} is a config. Simulate it, and score the run's folder.")
    table = read_forecast(reader, str(path))
    reader.problems.stop_if_any()
    return table_claims(table, name)


def _results(table: Table, claims: Claims) -> Results:
    parties = claims.parties
    results = results_from(table, parties, claims.party_names)
    if np.isnan(results.shares[:, ~parties.pooled]).all():
        raise InputError(
            f"{table.name} has none of the forecast's parties ({listing(parties.codes)}). Use the "
            f"same codes in both. It has: {listing(dict.fromkeys(table.cells('party')))}."
        )
    return results


def _largest_parties(table: Table) -> Parties:
    spelling = one_spelling(table.cells("party"))
    votes = pd.Series(table.counts("votes"), [spelling[party] for party in table.cells("party")])
    return parties_named(set(votes.groupby(level=0).sum().nlargest(limits.PARTIES).index))


def _firms(
    request: Request, reader: Reader, table: Table, scores: Sequence[Score]
) -> pd.DataFrame | None:
    """From the polls that were given, or else from those of the first run that had any."""
    runs = [found.claims.run for found in scores if found.claims.run]
    if request.polls:
        source = str(request.polls)
    elif (polled := [run for run in runs if len(own_polls(run))]) and not polled[0].config.only:
        source, runs = "the run's polls", polled
        reader.frames = {source: own_polls(polled[0])}
    else:
        return None
    parties = runs[0].model.parties if runs else _largest_parties(table)
    names = runs[0].config.party_names if runs else {code: [] for code in parties.codes}
    as_of = request.as_of or (runs[0].config.as_of if runs else datetime.date.max)
    order = runs[0].config.date_order if runs else None
    results = results_from(table, parties, names)
    firms = last_polls(reader, source, parties, names, results, as_of, order)
    return firm_table(firms, {s.claims.name: s.vote for s in scores if s.is_national})
