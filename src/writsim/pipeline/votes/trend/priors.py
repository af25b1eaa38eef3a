"""The config's election-day priors, as values for the trend."""

from dataclasses import replace

import numpy as np
import pandas as pd

from writsim.config.document import Keys
from writsim.config.load import Job
from writsim.config.trend import PriorSettings
from writsim.election import NATIONAL, Floats, Geography
from writsim.inputs.fundamentals import Fundamentals, read_fundamentals
from writsim.names import name_key, suggestion
from writsim.polls.trend.assumptions import Prior
from writsim.polls.trend.fundamentals import degrees_left, regress
from writsim.problems import InputError

FEWEST_DEGREES = 2


def resolve_priors(
    job: Job, settings: list[PriorSettings], geography: Geography, last: Floats
) -> tuple[tuple[Prior, ...], list[pd.DataFrame]]:
    """The priors, and each regression's coefficients. `last` is the last (area, party) result."""
    if settings and job.config.election_date is None:
        job.problems.notes.append(
            "The priors are for election day, so this 'if held today' run leaves them out. "
            "Set `election_date` to use them."
        )
        return (), []
    priors: list[Prior] = []
    coefficients: list[pd.DataFrame] = []
    for number, one in enumerate(settings):
        keys: Keys = ("polls", "trend", "priors", number)
        with job.problems.carry_on():
            party = job.party(one.party, (*keys, "party"))
            if party is None:
                continue
            if one.table:
                prior, table = _from_table(job, one, party, geography, keys)
                coefficients.append(table)
            else:
                area = _area(one.region or NATIONAL, geography, job.document.where(*keys, "region"))
                prior = _from_figures(job, one, party, area, last[area, party], keys)
            if any(p.party == party and set(p.areas) & set(prior.areas) for p in priors):
                job.add(keys, f"{one.party} already has a prior there. Keep one.")
            priors.append(replace(prior, degrees=one.degrees or prior.degrees))
    return tuple(sorted(priors, key=lambda prior: (prior.party, prior.areas))), coefficients


def _area(text: str, geography: Geography, where: str) -> int:
    names = (*geography.regions, NATIONAL)
    places = {name_key(name): place for place, name in enumerate(names)}
    if name_key(text) not in places:
        raise InputError(f"{where}: unknown region {text!r}. {suggestion(text, names)}")
    return places[name_key(text)]


def _from_figures(
    job: Job, one: PriorSettings, party: int, area: int, last: float, keys: Keys
) -> Prior:
    if one.mean is not None and one.scale is not None:
        return Prior(party, (area,), np.array([one.mean]), np.array([[one.scale**2]]))
    last = last if one.last is None else one.last
    if np.isnan(last):
        job.add(keys, f"`swings` start from {one.party}'s last result. Give it as `last`.")
    count = len(one.swings)
    fitted = regress(np.ones((count, 1)), np.array(one.swings), np.arange(count))
    swing, scale = fitted.predict(np.ones((1, 1)))
    return Prior(party, (area,), last + swing, scale, fitted.degrees)


def _from_table(
    job: Job, one: PriorSettings, party: int, geography: Geography, keys: Keys
) -> tuple[Prior, pd.DataFrame]:
    config, name = job.config, str(one.table)
    code = config.party_axis.codes[party]
    data = read_fundamentals(
        job.reader, name, one.predictors, code, config.party_names, config.date_order
    )
    coming = data.dates == np.datetime64(config.election_date)
    # Only what was known on the as-of date is fitted, so one table serves a whole backtest.
    past = (data.dates <= np.datetime64(config.as_of)) & ~coming
    _refuse_blanks(data, np.isnan(data.shares) & past, "share")
    for predictor, values in zip(one.predictors, data.predictors.T, strict=True):
        _refuse_blanks(data, np.isnan(values) & (past | coming), predictor)
    areas = []
    for row, region in zip(data.rows[coming], data.regions[coming], strict=True):
        with job.problems.carry_on():
            areas.append(_area(region, geography, f"{name}, line {data.table.lines[row]}"))
    if not coming.any():
        job.problems.add(
            name,
            f"no row for {code} is dated {config.election_date}, the election date. "
            "Add one with the predictors filled in and `share` blank.",
        )
    if data.table.bad_rows or len(areas) < max(coming.sum(), 1):
        job.problems.stop_if_any()

    columns = np.column_stack([np.ones(len(data.rows)), data.predictors])
    held, elections = np.unique(data.dates[past], return_inverse=True)
    where = job.document.where(*keys)
    if not past.any() or degrees_left(columns[past], elections) < FEWEST_DEGREES:
        raise InputError(
            f"{where}: {name} has {len(held)} earlier elections for {code}, too few for this "
            "regression. Add elections, or drop a predictor."
        )
    lengths = np.maximum(np.linalg.norm(columns[past], axis=0), 1e-300)
    if np.linalg.matrix_rank(columns[past] / lengths, tol=1e-8) < columns.shape[1]:
        raise InputError(
            f"{where}: in {name}'s earlier elections, a predictor never changes, or follows "
            "exactly from the others. Drop it."
        )
    fitted = regress(columns[past], data.shares[past], elections)
    mean, scale = fitted.predict(columns[coming])
    if ((mean < -25) | (mean > 125)).any():
        raise InputError(
            f"{where}: the regression predicts a share of {mean[np.abs(mean - 50).argmax()]:.0f}. "
            f"Check that {name}'s predictors are in the same units in every row."
        )
    table = pd.DataFrame(
        {
            "party": code,
            "predictor": ["constant", *one.predictors],
            "coefficient": fitted.coefficients,
            "standard_error": np.sqrt(np.diag(fitted.covariance)),
            "elections": len(held),
        }
    )
    return Prior(party, tuple(areas), mean, scale, fitted.degrees), table


def _refuse_blanks(data: Fundamentals, blank: np.ndarray, column: str) -> None:
    for row in data.rows[blank]:
        data.table.add(row, f"{column} is blank. Fill it in, or delete the row.")
