"""A forecast's draws, replayed block by block so that any number of them fits in memory."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from writsim.election import Block, Ints
from writsim.pipeline.finding import find_riding
from writsim.pipeline.forecast import Forecast, display_order
from writsim.problems import InputError
from writsim.simulation.engine import Engine


def seat_draws(forecast: Forecast) -> Iterator[pd.DataFrame]:
    """Each party's seats in each simulation."""
    order = display_order(forecast.config)

    def frame(block: Block) -> pd.DataFrame:
        draws = pd.DataFrame(block.seats[order].T, columns=list(forecast.config.parties))
        draws.insert(0, "simulation", _numbers(block))
        return draws

    return Engine(forecast.model).map(frame, forecast.config.simulations)


def share_draws(forecast: Forecast, ridings: Sequence[str]) -> Iterator[pd.DataFrame]:
    """Each party's share in these ridings in each simulation, blank where it does not run."""
    model, order = forecast.model, display_order(forecast.config)
    if model.shares is None:
        raise InputError("A forecast from odds has no shares to trace.")
    rows = np.unique([find_riding(model.ridings, riding) for riding in ridings])
    absent = np.isnan(model.shares[rows])[..., None]

    def frame(block: Block) -> pd.DataFrame:
        # Scaled and rounded down by more than single precision can add, so as never to pass 100.
        shares = np.floor(block.shares(rows).astype(float) * (1 - 5e-7) * 1e5) / 1e5
        shares = np.where(absent, np.nan, shares)[:, order].transpose(2, 0, 1)
        draws = pd.DataFrame(shares.reshape(-1, len(order)), columns=list(forecast.config.parties))
        draws.insert(0, "simulation", np.repeat(_numbers(block), len(rows)))
        draws.insert(1, "riding_id", np.tile(model.ridings.ids[rows], len(block)))
        return draws

    return Engine(model).map(frame, forecast.config.simulations)


def _numbers(block: Block) -> Ints:
    return np.arange(block.start + 1, block.start + len(block) + 1)
