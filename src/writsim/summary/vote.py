"""The popular vote: its range, who wins it, and whether that wins the election."""

import numpy as np
import pandas as pd

from writsim.election import Block, Floats, Ints, Model
from writsim.summary import calls
from writsim.summary.counts import sole_leader
from writsim.summary.ranges import central_range, histograms
from writsim.summary.tables import Tables

STEPS = 100  # shares are counted in hundredths of a point
BINS = 100 * STEPS + 1


def main_two(model: Model) -> Ints:
    """The two unpooled parties with the largest projected vote."""
    ranked = np.argsort(-model.vote, kind="stable")
    return np.asarray(ranked[~model.parties.pooled[ranked]][:2])


def vote_counts(block: Block, model: Model) -> Ints:
    """(party + the main two, BINS + 2): histograms of all-party and then two-party shares.

    The last two columns count wins of the vote, and those in which a rival took most seats.
    """
    vote = block.popular_vote()
    pair = vote[main_two(model)]
    shares = np.concatenate([vote, 100 * pair / np.maximum(pair.sum(axis=0), 1e-9)])
    most_votes = sole_leader(np.where(model.parties.pooled[:, None], -1, vote))
    most_seats = sole_leader(block.seats)
    beaten = most_votes & ~most_seats & most_seats.any(axis=0)
    events = np.column_stack([most_votes.sum(axis=1), beaten.sum(axis=1)])
    binned = histograms(np.rint(shares * STEPS).astype(np.intp).clip(0, BINS - 1), BINS - 1)
    return np.column_stack([binned, np.pad(events, ((0, len(pair)), (0, 0)))])


def vote_table(make: Tables, counts: Ints) -> pd.DataFrame:
    model, parties = make.model, len(make.order)
    simulations, two = int(counts[0, :BINS].sum()), main_two(model)
    ranges = {name: at / STEPS for name, at in central_range(counts[:, :BINS]).items()}

    def of_two(values: Floats) -> Floats:
        column = np.full(parties, np.nan)
        column[two] = values
        return column

    pair = model.vote[two]
    columns: dict[str, np.ndarray] = {
        "party": make.codes,
        "projection": model.vote.round(4),
        **{name: values[:parties] for name, values in ranges.items()},
        "two_party": of_two(100 * pair / max(pair.sum(), 1e-9)).round(4),
        **{f"two_party_{name}": of_two(ranges[name][parties:]) for name in ("low", "high")},
    }
    for name, wins in zip(
        ("most_votes", "most_votes_but_loses"), counts[:parties, BINS:].T, strict=True
    ):
        columns[name] = wins / simulations
        columns[f"{name}_label"] = np.array([calls.label(n, simulations) for n in wins.tolist()])
    columns["simulations"] = np.full(parties, simulations)
    return pd.DataFrame({name: values[make.order] for name, values in columns.items()})
