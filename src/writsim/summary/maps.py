"""The most common maps: the odds of every riding's winner at once."""

from collections import Counter
from heapq import nsmallest

import numpy as np
import pandas as pd

from writsim.election import Block, Ints
from writsim.summary import calls
from writsim.summary.tables import Tables

MOST_RIDINGS = 100  # past this, hardly any map comes up twice
MOST_MAPS = 100
UNNAMED = "another"


def map_counts(block: Block) -> Counter[bytes]:
    """Simulations of each map, which is a byte for each riding's winner."""
    maps = np.ascontiguousarray(block.winners.T)
    return Counter(maps.view(f"V{maps.shape[1]}").ravel().tolist())


def map_table(make: Tables, counts: Counter[bytes]) -> pd.DataFrame:
    """The commonest maps, each with its seats and how it differs from the Seat Projection."""
    ridings, simulations = make.model.ridings, counts.total()
    codes, names = [*make.codes, UNNAMED], ridings.names.tolist()

    def listed(winners: Ints, rows: Ints) -> str:
        return "; ".join(f"{names[row]}: {codes[winners[row]]}" for row in rows.tolist())

    def describe(key: bytes) -> dict[str, object]:
        winners = np.frombuffer(key, np.uint8)
        seats = np.bincount(winners, ridings.seats, len(codes)).astype(int)
        return {
            "probability": counts[key] / simulations,
            "label": calls.label(counts[key], simulations),
            "seats": ", ".join(f"{codes[p]} {seats[p]}" for p in make.order if seats[p]),
            "changes": listed(winners, np.flatnonzero(winners != make.projection.leaders)) or None,
            "winners": listed(winners, np.arange(len(winners))),
            "wins": counts[key],
            "simulations": simulations,
        }

    commonest = nsmallest(MOST_MAPS, counts, key=lambda key: (-counts[key], key))
    return pd.DataFrame([{"rank": n} | describe(key) for n, key in enumerate(commonest, 1)])
