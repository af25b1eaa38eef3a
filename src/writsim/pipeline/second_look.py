"""The map of a config that has faults, so that the names in options are checked with them."""

from dataclasses import replace

from writsim.config.load import Job
from writsim.config.schema import Config
from writsim.pipeline.prepare import prepare
from writsim.pipeline.setup import Setup
from writsim.problems import InputError, Problems

_BESIDE_THE_MAP = ("errors", "coalitions", "scenarios", "report")


def prepare_despite_faults(job: Job) -> Setup | None:
    """`prepare`, but its problems are left in the job, and the caller must stop on them.

    With any, the setup is good for its names and nothing else, or None if the map is at fault.
    """
    with job.problems.carry_on():
        return prepare(job)
    defaults = {
        key: Config.model_fields[key].get_default(call_default_factory=True)
        for key in _BESIDE_THE_MAP
    }
    config, reader = (
        job.config.model_copy(update=defaults),
        replace(job.reader, problems=Problems()),
    )
    try:
        return prepare(replace(job, config=config, reader=reader))
    except InputError:
        return None
