"""The article's model, written the plain way: the baseline for speed, and an oracle for tests.

Usage: python benchmarks/plain.py RIDINGS.csv SIMULATIONS PARTY...
"""

import sys

import numpy as np
import pandas as pd

BATCH = 5000


def win_counts(shares, regions, simulations, regional=3.0, local=5.5, seed=0):
    """(riding, party) wins and (simulation, party) seats. A NaN share means no candidate."""
    rng = np.random.default_rng(seed)
    ridings, parties = shares.shape
    wins, seats = np.zeros((ridings, parties), int), []
    for start in range(0, simulations, BATCH):
        size = min(BATCH, simulations - start)
        shared = rng.normal(0, regional, (size, regions.max() + 1, parties))
        draws = shares + shared[:, regions] + rng.normal(0, local, (size, ridings, parties))
        draws = np.where(np.isnan(shares), 0, draws.clip(0))
        draws = 100 * draws / draws.sum(axis=2, keepdims=True)
        won = draws.argmax(axis=2)[..., None] == np.arange(parties)
        wins += won.sum(axis=0)
        seats.append(won.sum(axis=1))
    return wins, np.concatenate(seats)


def read(path, parties):
    table = pd.read_csv(path, dtype={"riding_id": str})
    return table[list(parties)].to_numpy(float), pd.factorize(table["region"])[0]


if __name__ == "__main__":
    _, seats = win_counts(*read(sys.argv[1], sys.argv[3:]), int(sys.argv[2]))
    print(pd.DataFrame(seats, columns=sys.argv[3:]).quantile([0.025, 0.5, 0.975]))
