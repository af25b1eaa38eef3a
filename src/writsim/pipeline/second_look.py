"""The map of a config that has faults, so that the names in options are checked with them."""

from dataclasses import replace

from writsim.config.load import Job
from writsim.config.schema import Config
from writsim.election import Model
from writsim.pipeline.prepare import prepare
from writsim.problems import InputError, Problems

_BESIDE_THE_MAP = ("errors", "coalitions", "scenarios", "report")


def model_despite_faults(job: Job) -> Model | None:
    """A model that is good for its names and nothing else. None if the map itself is at fault."""
    defaults = {
        key: Config.model_fields[key].get_default(call_default_factory=True)
        for key in _BESIDE_THE_MAP
    }
    config, reader = (
        job.config.model_copy(update=defaults),
        replace(job.reader, problems=Problems()),
    )
    try:
        return prepare(replace(job, config=config, reader=reader)).model
    except InputError:
        return None
