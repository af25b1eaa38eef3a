"""What a forecast claimed, in one shape for runs and tables, and its place on the results' map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from writsim.election import Flags, Floats, Ints, Parties, Ridings, Texts, settle_leads
from writsim.inputs.forecasts import ForecastTable
from writsim.inputs.joins import MOST_SUGGESTIONS, UNKNOWN, RidingIndex
from writsim.names import name_key, suggestion
from writsim.pipeline.forecast import Forecast
from writsim.problems import Problems
from writsim.summary.calls import call

TABLE_SIMULATIONS = 1_000_000  # a table's probabilities are called as if from a run this long


@dataclass(frozen=True)
class Claims:
    """One index past the last party stands for anyone whom the forecast does not list."""

    name: str
    ridings: Ridings
    parties: Parties
    listed: Flags  # (riding, party)
    shares: Floats | None  # (riding, party), NaN where not listed
    probabilities: Floats | None  # (riding, party + 1)
    leaders: Ints  # (riding,) the projected winner
    tied: Flags  # (riding,) the lead was settled by lot
    favourites: Ints  # (riding,) whom the call is for
    calls: Texts | None
    run: Forecast | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)

    @property
    def party_names(self) -> Mapping[str, Sequence[str]]:
        return self.run.config.party_names if self.run else dict.fromkeys(self.parties.codes, ())

    @property
    def has_party_vote(self) -> bool:
        return self.run is not None and self.run.model.has_party_vote


def run_claims(forecast: Forecast, name: str = "") -> Claims:
    model, table, field = forecast.model, forecast.ridings, forecast.riding_parties
    column = {code: place for place, code in enumerate(model.parties.codes)}
    row = {riding: place for place, riding in enumerate(model.ridings.ids)}
    table = table.set_index("riding_id").loc[list(row)]
    chances = np.zeros((len(row), len(column) + 1))
    chances[field["riding_id"].map(row), field["party"].map(column)] = field["probability"]
    chances[:, -1] = (1 - chances.sum(axis=1)).round(12).clip(0)
    return Claims(
        name or forecast.config.name,
        model.ridings,
        model.parties,
        ~np.isnan(model.strengths),
        model.shares,
        chances,
        np.array([column.get(code, len(column)) for code in table["leader"]]),
        table["tied"].to_numpy(bool),
        np.array([column[code] for code in table["favourite"]]),
        table["call"].to_numpy(object),
        forecast,
        forecast.config.renamed,
    )


def table_claims(table: ForecastTable, name: str) -> Claims:
    """The top share leads. A tie goes to the higher probability, and then by a fixed lot."""
    given = [figures for figures in (table.shares, table.probabilities) if figures is not None]
    listed = np.asarray((~np.isnan(given)).any(axis=0))
    leading, chances, calls = listed, None, None
    if table.probabilities is not None:
        chances = np.pad(np.nan_to_num(table.probabilities), ((0, 0), (0, 1)))
        leading = listed & ~(table.parties.pooled & (chances[:, :-1] == 0))
        wins = np.rint(chances.max(axis=1) * TABLE_SIMULATIONS).astype(int).tolist()
        calls = np.array([call(count, TABLE_SIMULATIONS) for count in wins], dtype=object)
        if table.shares is not None:  # a favourite with no share must not lose the lead for that
            unknown = np.isnan(table.shares[np.arange(len(chances)), chances.argmax(axis=1)])
            given[0] = np.where(unknown[:, None], 0, table.shares)
    for figures in given:
        figures = np.where(leading, np.nan_to_num(figures), -1)
        leading = figures == figures.max(axis=1, keepdims=True)
    leaders, tied = settle_leads(leading, table.ridings, table.parties)
    favourites = leaders
    if chances is not None:
        level = chances[np.arange(len(leaders)), leaders] == chances.max(axis=1)
        favourites = np.where(level, leaders, chances.argmax(axis=1))
    return Claims(
        name,
        table.ridings,
        table.parties,
        listed,
        table.shares,
        chances,
        leaders,
        tied,
        favourites,
        calls,
    )


def find_rows(
    source: str,
    own: Ridings,
    renamed: Mapping[str, str],
    ridings: Ridings,
    what: str = "the results",
) -> Ints:
    """Each forecast riding's row on another map. Numbers are reused, so names must agree too."""
    problems, rows = Problems(), []
    taken: dict[int, str] = {}
    index = RidingIndex(ridings, {})
    aliases = [{name_key(old), name_key(new)} for old, new in renamed.items()]
    other_names = {name: pair for pair in aliases for name in pair}
    unnumbered = bool((ridings.ids == ridings.names).all())
    for riding, name in zip(own.ids, own.names, strict=True):
        spellings = other_names.get(name_key(name), {name_key(name)})
        by_name = map(index.find, sorted(spellings)) if unnumbered or riding == name else ()
        row = next((row for row in (index.find(riding), *by_name) if row != UNKNOWN), UNKNOWN)
        shown = name if riding == name else f"{name} ({riding})"
        if row == UNKNOWN:
            few = len(problems.errors) < MOST_SUGGESTIONS and riding == name
            hint = suggestion(name, ridings.names) if few else "Check the election and the id."
            problems.add(source, f"{shown} is not in {what}. {hint}")
        elif (first := taken.setdefault(row, shown)) != shown:
            problems.add(source, f"{first} and {shown} are one riding in {what}. Keep one.")
        elif riding != name and not unnumbered and name_key(ridings.names[row]) not in spellings:
            theirs = ridings.names[row]
            problems.add(
                source,
                f"riding {riding} is {name!r} here but {theirs!r} in {what}. Numbers are reused "
                f'between maps. If it was only renamed, add --renamed "{name}={theirs}".',
            )
        rows.append(row)
    problems.stop_if_any()
    return np.array(rows, dtype=np.intp)
