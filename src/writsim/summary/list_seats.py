"""What only a house with list seats has: a threshold to pass, and a size that varies."""

import numpy as np
import pandas as pd

from writsim.election import Block, Ints, PartyList
from writsim.summary.ranges import histograms
from writsim.summary.tables import Tables


def threshold_counts(block: Block, rules: PartyList) -> Ints:
    """(2, party) simulations in which it passed the threshold, and in which it had any seat."""
    passes = rules.passes(block.popular_vote())
    return np.stack([passes.sum(axis=1), (block.seats > 0).sum(axis=1)])


def threshold_table(make: Tables, counts: Ints) -> pd.DataFrame:
    order = make.order[~make.model.parties.pooled[make.order]]
    seated = make.odds(counts[1, order])
    return pd.DataFrame(
        {
            "party": make.codes[order],
            **make.odds(counts[0, order]),
            "any_seat": seated["probability"],
            "any_seat_label": seated["label"],
        }
    )


def house_counts(block: Block, most: int) -> Ints:
    return np.asarray(histograms(block.house[None], most)[0])


def house_table(make: Tables, counts: Ints) -> pd.DataFrame:
    sizes = np.flatnonzero(counts)
    return pd.DataFrame({"seats": sizes, "majority": sizes // 2 + 1, **make.odds(counts[sizes])})
