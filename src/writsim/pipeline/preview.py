"""By-election previews: the whole map is projected, and only the chosen ridings are simulated."""

from dataclasses import replace

import numpy as np

from writsim.config.load import Job
from writsim.election import Ridings
from writsim.pipeline.finding import find_riding
from writsim.pipeline.setup import Setup, Step
from writsim.problems import InputError


def restricted(job: Job, setup: Setup) -> Setup:
    """The setup for the ridings in `only`. They keep their random streams, and so their odds."""
    model, full, chosen = setup.model, setup.model.ridings, set()
    for text in job.config.only or ():
        try:
            chosen.add(find_riding(full, text))
        except InputError as error:
            job.add(("only",), str(error))
    if job.config.list_seats:
        job.add(("only",), "a preview of some ridings has no house. Take out `list_seats`.")
    job.problems.stop_if_any()
    rows = np.array(sorted(chosen))
    place = {row: index for index, row in enumerate(rows.tolist())}
    part_of = np.array([place.get(parent, -1) for parent in full.part_of[rows].tolist()])
    ridings = Ridings(
        full.ids[rows], full.names[rows], full.regions[rows], full.seats[rows], part_of,
        full.turnout[rows],
    )  # fmt: skip
    regions, errors = np.unique(full.region_index[rows]), model.errors
    matrix = errors.correlation
    errors = replace(
        errors,
        regional=errors.regional[regions],
        local=errors.local[rows],
        unpolled=None if errors.unpolled is None else errors.unpolled[regions],
        correlation=matrix[np.ix_(regions, regions)] if matrix.ndim else matrix,
        vote_draws=None if errors.vote_draws is None else errors.vote_draws[regions],
    )
    chances = model.chances and replace(
        model.chances, probabilities=model.chances.probabilities[rows]
    )
    shares = None if model.shares is None else model.shares[rows]
    steps = tuple(
        Step(
            step.name,
            step.shares[rows],
            {place[r]: step.notes[r] for r in place & step.notes.keys()},
        )
        for step in setup.steps
    )
    model = replace(model, ridings=ridings, errors=errors, shares=shares, chances=chances)
    return replace(setup, model=model, steps=steps)
