"""One riding, from its last result to its win probability."""

from typing import Any

import numpy as np

from writsim.config.load import Job
from writsim.election import Floats, Model
from writsim.pipeline.finding import find_riding
from writsim.pipeline.forecast import run
from writsim.pipeline.prepare import prepare
from writsim.simulation.loadings import error_loadings, with_others


def explain(job: Job, text: str) -> dict[str, Any]:
    """The riding's steps, as changes that add up to its final shares, with its errors and wins."""
    setup = prepare(job)
    model, codes = setup.model, setup.model.parties.codes
    row = find_riding(model.ridings, text)
    forecast = run(job, setup, details=False)
    path = [step.shares[row] for step in setup.steps]
    seen = np.asarray(~np.isnan([*path, model.strengths[row]]).all(axis=0))
    parties = [code for code in job.config.parties if seen[codes.index(code)]]

    def by_party(values: Floats) -> dict[str, float]:
        return {code: float(np.nan_to_num(values[codes.index(code)])) for code in parties}

    changes = np.diff(np.nan_to_num([np.zeros(len(codes)), *path]), axis=0)
    steps = [
        {"step": step.name, "change": by_party(change), "note": step.notes.get(row, "")}
        for step, change in zip(setup.steps, changes, strict=True)
        if np.abs(change).max() > 1e-3 or row in step.notes or step.name == "Swing"
    ]
    called = forecast.ridings.iloc[row]
    field = forecast.riding_parties
    field = field[field["riding_id"] == called["riding_id"]].set_index("party")
    return {
        **{key: called[key] for key in ("riding_id", "riding", "region", "rating")},
        "steps": steps,
        "share": None if model.shares is None else by_party(model.shares[row]),
        "errors": {name: by_party(sizes) for name, sizes in _errors_used(model, row).items()},
        "simulations": job.config.simulations,
        **{key: field[key].to_dict() for key in ("wins", "probability", "label")},
    }


def _errors_used(model: Model, row: int) -> dict[str, Floats]:
    """The RMSEs that this riding gets, once they are scaled to its shares and balanced."""
    if model.shares is None:
        return {}
    errors, shares = model.errors, with_others(model.shares[[row]])
    region = model.ridings.region_index[row]
    used = {
        name: np.linalg.norm(error_loadings(shares, rmse[None], errors.zero_sum)[0], axis=1)
        for name, rmse in (("regional", errors.regional[region]), ("local", errors.local[row]))
    }
    if errors.unpolled is not None and errors.unpolled[region]:
        loadings = error_loadings(shares, errors.unpolled[region], errors.zero_sum)
        used["unpolled"] = np.linalg.norm(loadings[0], axis=1)
    if errors.vote_draws is not None:
        used["trend"] = errors.vote_draws[region].std(axis=1)
    return used
