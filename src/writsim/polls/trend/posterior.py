"""The exact posterior of the path and the house effects, given the variances."""

from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.linalg import cholesky
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dtrtri

from writsim.election import Floats
from writsim.polls.trend.chain import Chain
from writsim.polls.trend.design import Design, stacked
from writsim.polls.trend.variances import Variances

CENTRING = 1e6  # the precision that holds the firms' mean effect at zero
METHOD_SHIFT = 2.0  # in house effects: a change is declared because it is thought to matter


def house_precision(methods: tuple[tuple[str, int], ...], centred: bool) -> Floats:
    """(house, house) A firm's latest method has a unit effect, and each change is a shift."""
    firms = np.array([firm for firm, _ in methods], dtype=object)
    superseded = firms[:-1] == firms[1:]
    shifts = np.eye(len(firms)) - np.diag(superseded.astype(float), 1)
    latest = np.append(~superseded, True)
    shifts[~latest] /= METHOD_SHIFT
    precision: Floats = shifts.T @ shifts + centred * CENTRING * np.outer(latest, latest)
    return precision


class Posterior:
    """The path is solved as a chain, and the house effects through its Schur complement."""

    def __init__(self, design: Design, variances: Variances, trust: Floats) -> None:
        """`trust` (row,) multiplies each row's precision."""
        self.design, self.variances = design, variances
        self.precisions = trust / variances.noise
        self.house_prior = house_precision(design.methods, centred=-1 not in design.readings)
        parties, states = design.on_state.shape[1:]
        scaled = design.on_state * np.sqrt(self.precisions)[:, None, None]
        blocks = (scaled[low:high].reshape(-1, states) for low, high in pairwise(design.bounds))
        information = np.array([block.T @ block for block in blocks])
        self._chain = Chain.factor(information, variances.start, variances.step, variances.spans)

        weighted = sparse.diags_array(np.repeat(self.precisions, parties)) @ design.house_matrix
        coupling = design.state_matrix.T @ weighted
        self._coupling = coupling.T.tocsr()
        pull = self._chain.solve(coupling.toarray("C").reshape(len(design.days), states, -1))
        schur = (
            np.kron(self.house_prior, np.linalg.inv(variances.house))
            + (design.house_matrix.T @ weighted).toarray()
            - self._coupling @ stacked(pull)
        )
        # The effects are their mean plus `_root.T` times independent normals, and `_pull` (date,
        # state, normal) is how far the path falls with each. It is large, so it is made in place.
        self._root: Floats = dtrtri(cholesky(schur, lower=True), lower=1)[0]
        flat = dtrmm(1.0, self._root, stacked(pull).T, lower=1, overwrite_b=1)
        self._pull: Floats = flat.T.reshape(pull.shape)
        self.effects_covariance = self._root.T @ self._root

        path, effects = self.smooth(design.values[:, :, None])
        self.path: Floats = path[:, :, 0]  # (date, state)
        self.effects: Floats = effects.reshape(-1, parties)  # (house, party)
        self.residuals: Floats = design.values - design.predict(path, effects)[:, :, 0]
        # (date, state, state) each date's covariance, and that with the next date
        self.own, self.onward = self._chain.covariances()
        self.fit_covariance = self._add_house_uncertainty()

    def smooth(self, values: Floats) -> tuple[Floats, Floats]:
        """The mean (date, state, case) and (house * party, case) for (row, party, case) data."""
        weighted = stacked(values * self.precisions[:, None, None])
        on_path = (self.design.state_matrix.T @ weighted).reshape(*self._pull.shape[:2], -1)
        return self._solve(on_path, self.design.house_matrix.T @ weighted)

    def covariance_with_last(self, loadings: Floats) -> Floats:
        """(date, state, case) the path's covariance with `loadings @ path[-1]`."""
        on_path = np.zeros((*self.path.shape, len(loadings)))
        on_path[-1] = loadings.T
        return self._solve(on_path, np.zeros((self.effects.size, len(loadings))))[0]

    def _solve(self, on_path: Floats, on_effects: Floats) -> tuple[Floats, Floats]:
        path = self._chain.solve(on_path)
        left = on_effects - self._coupling @ stacked(path)
        normals = self._root @ left
        return path - self._pull @ normals, self._root.T @ normals

    def _add_house_uncertainty(self) -> Floats:
        """Widen the path's covariances, and give each row's fitted values' (row, party, party)."""
        design = self.design
        roots = np.ascontiguousarray(self._root.T).reshape(*self.effects.shape, -1)
        fit = np.empty(design.on_house.shape)
        for date, (low, high) in enumerate(pairwise(design.bounds)):
            pull, on_state = self._pull[date], design.on_state[low:high]
            through_path = on_state.reshape(-1, len(pull)) @ pull
            shared = design.on_house[low:high] @ roots[design.houses[low:high]]
            shared -= through_path.reshape(shared.shape)
            fit[low:high] = on_state @ self.own[date] @ on_state.mT + shared @ shared.mT
            self.own[date] += pull @ pull.T
            if date < len(self.onward):
                self.onward[date] += pull @ self._pull[date + 1].T
        return fit

    @property
    def house_covariances(self) -> Floats:
        """(house, party, party)"""
        blocks: Floats = np.einsum(
            "hphq->hpq", self.effects_covariance.reshape(self.effects.shape * 2)
        )
        return blocks
