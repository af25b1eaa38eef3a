"""A full matrix of correlations between regions: read from a table, or estimated from results."""

from collections.abc import Sequence

import numpy as np

from writsim.config.load import Job
from writsim.election import Floats
from writsim.inputs.matrix import read_matrix
from writsim.names import listing, name_key
from writsim.problems import InputError
from writsim.projection.correlation import estimate_correlation, inconsistency, made_consistent

KEYS = ("errors", "region_correlation")
ROUNDING = 0.006  # times the root of its size, what two decimals can do to a valid matrix


def given_matrix(job: Job, name: str, regions: Sequence[str]) -> Floats:
    matrix = read_matrix(job.reader, name, regions)
    excess = inconsistency(matrix)
    if excess > ROUNDING * len(regions) ** 0.5:
        worst = np.argsort(-abs(np.linalg.eigh(matrix)[1][:, 0]), kind="stable")[:3]
        raise InputError(
            f"{name}: not a correlation matrix, as it is not positive semi-definite (its least "
            f"eigenvalue is {-excess:.3f}). Its correlations contradict each other, most of all "
            f"among {listing(regions[place] for place in sorted(worst))}: two regions that both "
            "move closely with a third must also move with each other."
        )
    if excess > 1e-6:
        job.problems.notes.append(
            f"{name} is just short of a valid correlation matrix, as rounding can leave one. "
            f"Every correlation was divided by {1 + excess:.4f}."
        )
    return made_consistent(matrix)


def estimated_matrix(job: Job, names: Sequence[str], regions: Sequence[str]) -> Floats:
    """From the swings between each results file and the next."""
    elections = []
    for name in names:
        with job.problems.carry_on():
            elections.append(_regional_shares(job, name, regions))
    if len(elections) < len(names):
        raise InputError(*job.problems.errors)
    # A party that is missing from either election has no swing to measure.
    return estimate_correlation(np.nan_to_num(np.diff(elections, axis=0)))


def _regional_shares(job: Job, name: str, regions: Sequence[str]) -> Floats:
    """(region, party) shares among the unpooled parties, so that a passing third party is out."""
    from writsim.inputs.results import read_results

    parties = job.config.party_axis
    results = read_results(job.reader, name, parties, job.config.party_names)
    places = {name_key(region): at for at, region in enumerate(results.ridings.region_names)}
    if missing := [region for region in regions if name_key(region) not in places]:
        raise InputError(
            f"{name}: no results for {listing(missing)}. Each file in {'.'.join(KEYS)} must "
            "cover every region."
        )
    shares = results.ridings.regional(results.shares)[:, ~parties.pooled]
    shares = np.where(shares > 0, shares, np.nan)[[places[name_key(region)] for region in regions]]
    return np.asarray(shares / np.nansum(shares, axis=1, keepdims=True).clip(1e-9))
