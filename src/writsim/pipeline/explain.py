"""One riding, from its last result to its win probability."""

from typing import Any

import numpy as np

from writsim.config.load import Job
from writsim.election import Floats
from writsim.pipeline.finding import find_riding
from writsim.pipeline.forecast import run
from writsim.pipeline.prepare import prepare
from writsim.simulation.loadings import delivered_errors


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
    errors = {} if model.shares is None else delivered_errors(model, np.array([row]))
    called = forecast.ridings.iloc[row]
    field = forecast.riding_parties
    field = field[field["riding_id"] == called["riding_id"]].set_index("party")
    return {
        **{key: called[key] for key in ("riding_id", "riding", "region", "rating")},
        "steps": steps,
        "share": None if model.shares is None else by_party(model.shares[row]),
        "errors": {name: by_party(sizes[0]) for name, sizes in errors.items()},
        "simulations": job.config.simulations,
        **{key: field[key].to_dict() for key in ("wins", "probability", "label")},
    }
