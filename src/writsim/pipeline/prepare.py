"""From a config to a model: read every input, and report every problem at once."""

import numpy as np

from writsim.config.load import Job
from writsim.election import Ints, Model
from writsim.inputs.ridings import read_ridings
from writsim.pipeline.errors import resolve_errors, rmse_table
from writsim.pipeline.setup import Setup, Step
from writsim.problems import InputError


def prepare(job: Job) -> Setup:
    setup = None
    with job.problems.carry_on():
        setup = _from_source(job)
    if setup is None:  # the tables could not be read, but the config's own keys can be checked
        rmse_table(job, "regional", None)
        rmse_table(job, "local", None)
    coalition_members(job)
    job.problems.stop_if_any()
    assert setup is not None
    return setup


def coalition_members(job: Job) -> Ints:
    """(coalition, party): 1 for a member."""
    members = np.zeros((len(job.config.coalitions), len(job.config.parties)), np.int32)
    for row, (name, parties) in enumerate(job.config.coalitions.items()):
        for party in parties:
            if (column := job.party(party, ("coalitions", name))) is not None:
                members[row, column] = 1
    return members


def _from_source(job: Job) -> Setup:
    config = job.config
    sources = [key for key in ("ridings", "baseline", "odds") if getattr(config, key)]
    if len(sources) > 1:
        job.add((sources[1],), f"give only one of {' and '.join(sources)}.")
    if config.ridings:
        return _from_ridings(job, config.ridings)
    if config.baseline:
        from writsim.pipeline.projected import from_baseline

        return from_baseline(job)
    if not job.problems.errors:
        job.add((), "no ridings. Give `ridings: FILE`, or `baseline` with `polls` or `votes`.")
    raise InputError(*job.problems.errors)


def _from_ridings(job: Job, file: str) -> Setup:
    config = job.config
    ridings, shares = read_ridings(job.reader, file, config.party_axis, config.party_names)
    model = Model(config.party_axis, ridings, resolve_errors(job, ridings), config.seed, shares)
    return Setup(model, steps=(Step("Projection", shares),))
