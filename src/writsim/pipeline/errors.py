"""The `errors` block, as arrays over this election's regions and parties."""

from collections.abc import Sequence

import numpy as np

from writsim.config.document import Keys
from writsim.config.errors import DEFAULT_CORRELATION, DEFAULT_RMSE
from writsim.config.load import Job
from writsim.election import Errors, Floats, Ridings
from writsim.names import name_key, suggestion


def resolve_errors(job: Job, ridings: Ridings) -> Errors:
    settings = job.config.errors
    regional = rmse_table(job, "regional", ridings.region_names)
    local = rmse_table(job, "local", ridings.region_names)[ridings.region_index]
    if settings.district is not None:
        local[ridings.part_of >= 0] = settings.district
    return Errors(
        regional=regional,
        local=local,
        correlation=region_correlation(job, ridings.region_names),
        zero_sum=settings.zero_sum,
        turnout=settings.turnout,
    )


def region_correlation(job: Job, regions: Sequence[str]) -> Floats:
    """One number, or a (region, region) matrix."""
    setting = job.config.errors.region_correlation
    if isinstance(setting, float):
        return np.array(setting)
    if len(regions) > 1:
        from writsim.pipeline.correlation import estimated_matrix, given_matrix

        with job.problems.carry_on():
            if isinstance(setting, str):
                return given_matrix(job, setting, regions)
            return estimated_matrix(job, setting, regions)
    return np.array(DEFAULT_CORRELATION)  # one region has no pairs, and a problem stops the run


def rmse_table(job: Job, level: str, regions: Sequence[str] | None) -> Floats:
    """(region, party + 1) RMSEs. With the regions unknown, only the parties are checked."""
    setting = getattr(job.config.errors, level)
    by_party = dict(setting) if isinstance(setting, dict) else {"default": setting}
    table = np.full((len(regions or ()), len(job.config.parties) + 1), DEFAULT_RMSE[level])
    for party in sorted(by_party, key=lambda party: not _is_default(party)):
        keys: Keys = ("errors", level, party)
        column = slice(None) if _is_default(party) else job.party(party, keys)
        value = by_party[party]
        by_region = value if isinstance(value, dict) else {"default": value}
        for region in sorted(by_region, key=lambda region: not _is_default(region)):
            row = slice(None) if _is_default(region) else find_region(job, region, regions, keys)
            if row is not None and column is not None:
                table[row, column] = by_region[region]
    return table


def find_region(job: Job, text: str, regions: Sequence[str] | None, keys: Keys) -> int | None:
    """A region's place among `regions`. An unknown one is a problem under `keys`."""
    if regions is None:
        return None
    places = {name_key(region): place for place, region in enumerate(regions)}
    if name_key(text) not in places:
        job.add((*keys, text), f"unknown region {text!r}. {suggestion(text, regions)}")
    return places.get(name_key(text))


def _is_default(key: str) -> bool:
    return key.casefold() == "default"
