"""Election-day priors fitted from past elections. Each is a predictive Student's t."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints

# The variance that an election's regions share, over that which each has alone.
RATIOS = np.append(0, np.exp(np.linspace(-7, 7, 561)))
LEAST_VARIANCE = 0.01**2  # an exact fit still gives a usable prior


@dataclass(frozen=True)
class Regression:
    """outcome = columns @ coefficients + the election's error + the row's own error."""

    coefficients: Floats  # (column,)
    covariance: Floats  # (column, column)
    shared_variance: float
    own_variance: float
    degrees: int

    def predict(self, columns: Floats) -> tuple[Floats, Floats]:
        """The mean (row,) and the t's scale matrix (row, row) for one new election."""
        errors = self.shared_variance + self.own_variance * np.eye(len(columns))
        return columns @ self.coefficients, columns @ self.covariance @ columns.T + errors


def degrees_left(columns: Floats, elections: Ints) -> int:
    """Elections, less the columns that only differ between elections, such as the economy."""
    within = columns - _election_means(columns, elections)
    scale = np.maximum(np.abs(columns).max(axis=0), 1e-300)
    between = columns.shape[1] - np.linalg.matrix_rank(within / scale, tol=1e-9)
    return int(elections.max() + 1 - between)


def regress(columns: Floats, outcomes: Floats, elections: Ints) -> Regression:
    """Least squares with a random effect for each election, by restricted maximum likelihood.

    `columns` is (row, column) with its constant, and `elections` (row,) counts from 0. An
    election's regions miss together, so fifty of them are not fifty tests of the economy.
    """
    counts = np.bincount(elections)
    table = np.column_stack([columns, outcomes])
    means = _election_means(table, elections)
    freedom = len(outcomes) - columns.shape[1]

    def fit(ratio: float) -> tuple[float, Regression]:
        level = table - means * (1 - (1 + ratio * counts[elections, None]) ** -0.5)
        basis, triangle = np.linalg.qr(level[:, :-1])
        inverse = np.linalg.inv(triangle)
        coefficients = inverse @ basis.T @ level[:, -1]
        misses = level[:, -1] - level[:, :-1] @ coefficients
        own = max(float(misses @ misses) / freedom, LEAST_VARIANCE)
        deviance = freedom * np.log(own) + np.log1p(ratio * counts).sum()
        deviance += np.log(np.diag(triangle) ** 2).sum()
        return deviance, Regression(
            coefficients, own * inverse @ inverse.T, ratio * own, own, degrees
        )

    degrees = degrees_left(columns, elections)
    return min(map(fit, RATIOS if counts.max() > 1 else [0.0]), key=lambda pair: pair[0])[1]


def _election_means(table: Floats, elections: Ints) -> Floats:
    totals = np.zeros((elections.max() + 1, table.shape[1]))
    np.add.at(totals, elections, table)
    means: Floats = (totals / np.bincount(elections)[:, None])[elections]
    return means
