"""A config's predictors, as (riding, party) values."""

import numpy as np

from writsim.config.load import Job
from writsim.config.projection import Predictor
from writsim.election import Floats
from writsim.inputs.checks import refuse_repeats
from writsim.inputs.headers import Layout
from writsim.inputs.joins import UNKNOWN
from writsim.inputs.results import results_table
from writsim.names import listing, name_key, suggestion
from writsim.pipeline.projected.baseline import Baseline, in_todays_parties, past_and_present
from writsim.projection.predictors import battlegrounds, lean


def read_predictors(job: Job, baseline: Baseline) -> dict[str, Floats]:
    """Each coefficient's config key, with the values that it multiplies. NaN is unknown."""
    close = battlegrounds(baseline.results.shares, job.config.party_axis.pooled)[:, None]
    found = {}
    for name, predictor in sorted(job.config.predictors.items()):
        with job.problems.carry_on():
            values = _values(job, baseline, name, predictor)
            key = f"predictors.{name}.coefficient"
            if predictor.split:
                found[f"{key}.battleground"] = np.where(close, values, np.nan)
                found[f"{key}.safe"] = np.where(close, np.nan, values)
            else:
                found[key] = values
    return found


def _values(job: Job, baseline: Baseline, name: str, predictor: Predictor) -> Floats:
    config, results = job.config, baseline.results
    values = np.full_like(results.shares, np.nan)
    if predictor.trend_since:
        table = results_table(job.reader, predictor.trend_since, past_and_present(job))
        baseline.index.rows(table)
        earlier = in_todays_parties(job, table)
        job.problems.stop_if_any()
        rows = [
            row if (row := baseline.index.find(riding)) != UNKNOWN else baseline.index.find(named)
            for riding, named in zip(earlier.ridings.ids, earlier.ridings.names, strict=True)
        ]
        values[rows] = earlier.shares
        return lean(results.ridings, results.shares - values)

    assert predictor.file is not None
    layout = Layout("predictor", ("riding_id|riding",), fewest_known=1)
    table = job.reader.table(predictor.file, layout, config.party_names)
    places = baseline.index.rows(table)
    refuse_repeats(
        table, places.tolist(), ("this riding" * (row != UNKNOWN) for row in places.tolist())
    )
    columns = {config.party_axis.codes.index(code): code for code in table.parties}
    if predictor.party:
        wanted = predictor.column or name
        headers = {name_key(header): header for header in (*table.others, *table.parties)}
        if name_key(wanted) not in headers:
            hint = suggestion(wanted, headers.values())
            job.add(("predictors", name), f"{table.name} has no column {wanted!r}. {hint}")
        party = job.party(predictor.party, ("predictors", name, "party"))
        columns = {party or 0: headers.get(name_key(wanted), "")}
    elif not columns:
        job.add(
            ("predictors", name),
            f"{table.name} has no column for any of {listing(config.parties)}. Give `party` and "
            "`column` to say whose share a column predicts.",
        )
    for column, header in columns.items():
        values[places, column] = table.numbers(header)
    return values
