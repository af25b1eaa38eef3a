"""Correlations between regions that are always valid: none negative, and all consistent."""

import numpy as np

from writsim.election import Floats

# The evidence, in swings, that "every pair is alike" counts for. Anything from 8 to 16 foretold
# the next swing about equally well over the presidential elections of 1976 to 2020.
PRIOR_ELECTIONS = 12.0


def estimate_correlation(swings: Floats) -> Floats:
    """(region, region) correlations from (election, region, party) swings.

    Swings are measured from zero, as errors are, so a nationwide swing counts as moving together.
    A few elections cannot tell hundreds of pairs apart, so each is drawn toward the average pair.
    """
    products = np.einsum("erp,esp->rs", swings, swings)
    sizes = np.sqrt(np.diag(products)).clip(1e-12)
    seen = products / np.outer(sizes, sizes)
    average = seen[~np.eye(len(seen), dtype=bool)].mean().clip(0, 1)
    weight = PRIOR_ELECTIONS / (PRIOR_ELECTIONS + len(swings))
    matrix = ((1 - weight) * seen + weight * average).clip(0, 1)
    np.fill_diagonal(matrix, 1)
    return made_consistent(matrix)


def inconsistency(matrix: Floats) -> float:
    """How far the least eigenvalue is below zero. Only at zero can any errors have this matrix."""
    return max(0.0, -float(np.linalg.eigvalsh(matrix)[0]))


def made_consistent(matrix: Floats) -> Floats:
    """Weaken every correlation by the least common factor that makes them all possible."""
    excess = inconsistency(matrix)
    return (matrix + excess * np.eye(len(matrix))) / (1 + excess)
