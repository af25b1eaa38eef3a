"""From a config to a model: read every input, and report every problem at once."""

from dataclasses import replace

from writsim.config.load import Job
from writsim.election import Model
from writsim.inputs.ridings import read_ridings
from writsim.pipeline.alliances import blocs, coalition_members
from writsim.pipeline.errors import resolve_errors, rmse_table
from writsim.pipeline.full_names import unused_names
from writsim.pipeline.setup import Setup, Step
from writsim.problems import InputError

NEED_BASELINE = ("candidates", "adjustments", "apportionment", "renamed", "subregions")


def prepare(job: Job) -> Setup:
    setup = None
    with job.problems.carry_on():
        setup = _from_source(job)
    if setup is None:  # the tables could not be read, but the config's own keys can be checked
        rmse_table(job, "regional", None)
        rmse_table(job, "local", None)
    coalition_members(job)
    blocs(job)
    if job.config.scenarios:
        from writsim.pipeline.shifts import scenario_points

        scenario_points(job, setup.model if setup else None)
    if setup and (layout := job.config.report.layout) and not job.config.only:
        from writsim.inputs.layout import read_layout

        with job.problems.carry_on():
            tiles = read_layout(job.reader, layout, setup.model.ridings, job.config.renamed)
            setup = replace(setup, tables={**setup.tables, "layout": tiles})
    if setup and job.config.only:
        from writsim.pipeline.preview import restricted

        setup = restricted(job, setup)
    job.problems.stop_if_any()
    assert setup is not None
    job.problems.warnings += unused_names(job.config, setup.model.ridings.region_names)
    return setup


def _from_source(job: Job) -> Setup:
    config = job.config
    sources = [key for key in ("ridings", "baseline", "odds") if getattr(config, key)]
    if len(sources) > 1:
        job.add((sources[1],), f"give only one of {' and '.join(sources)}.")
    _refuse_unused_keys(job, sources)
    if not config.list_seats:
        return _from_map(job)
    from writsim.pipeline import lists

    if sources:
        return lists.with_list_seats(job, config.list_seats, _from_map(job))
    return lists.from_party_vote(job, config.list_seats)


def _from_map(job: Job) -> Setup:
    config = job.config
    if config.ridings:
        return _from_ridings(job, config.ridings)
    if config.baseline:
        from writsim.pipeline.projected.projector import from_baseline

        return from_baseline(job)
    if config.odds:
        from writsim.pipeline.odds import from_odds

        return from_odds(job, config.odds)
    if not job.problems.errors:
        job.add((), "no ridings. Give `ridings: FILE`, or `baseline` with `polls` or `votes`.")
    raise InputError(*job.problems.errors)


def _refuse_unused_keys(job: Job, sources: list[str]) -> None:
    """An input that would change nothing is a mistake that the user should hear of."""
    config = job.config
    if "baseline" in sources or not (sources or config.list_seats):
        return
    for key in NEED_BASELINE + (() if config.list_seats else ("votes", "polls")):
        if getattr(config, key):
            job.add((key,), "it only works on a `baseline`, which this config lacks. Take it out.")


def _from_ridings(job: Job, file: str) -> Setup:
    config = job.config
    ridings, shares = read_ridings(job.reader, file, config.party_axis, config.party_names)
    model = Model(config.party_axis, ridings, resolve_errors(job, ridings), config.seed, shares)
    return Setup(model, steps=(Step("Projection", shares),))
