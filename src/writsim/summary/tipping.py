"""The tipping point: the riding that gives the party with most seats its majority, or would."""

import numpy as np

from writsim.election import Block, Floats, Ints, Model

SLICE_CELLS = 1 << 17


def tipping_points(block: Block, model: Model) -> Ints:
    """(riding,) simulations in which each was the tipping point.

    Ridings are lined up by the top party's margin, widest first, and their seats are counted
    until they make a majority. A draw in which that party ran in too few ridings counts for none.
    """
    deficits = _deficits(block, model)
    counts = np.zeros(len(deficits), np.int64)
    step = max(1, SLICE_CELLS // len(deficits))
    for start in range(0, len(block), step):
        part = np.ascontiguousarray(deficits[:, start : start + step].T)
        riding = _middle(part, model.ridings.seats)
        reached = part[np.arange(len(part)), riding] < np.inf
        counts += np.bincount(riding[reached], minlength=len(counts))
    return counts


def _deficits(block: Block, model: Model) -> Floats:
    """(riding, simulation) how far the party with most seats trails its best rival."""
    top = block.seats.argmax(axis=0)
    is_top = np.arange(len(block.seats))[:, None] == top
    hide_top = np.where(is_top, -np.inf, 0).astype(np.float32)
    hide_rest = np.where(is_top, 0, -np.inf).astype(np.float32)
    ever_top = is_top.any(axis=1)
    deficits = np.empty((len(model.ridings), len(block)), np.float32)
    for rows, shares in block.scan():
        own, rival = np.full((2, len(rows), len(block)), -np.inf, np.float32)
        runs = model.can_win[rows]
        for party in np.flatnonzero(runs.any(axis=0)):
            share = shares[:, party]
            if not runs[:, party].all():
                share = np.where(runs[:, party, None], share, -np.inf)
            if ever_top[party]:
                np.maximum(own, share + hide_rest[party], out=own)
                share = share + hide_top[party]
            np.maximum(rival, share, out=rival)
        deficits[rows] = rival - own
    return deficits


def _middle(deficits: Floats, seats: Ints) -> Ints:
    """(simulation,) the riding that holds the middle seat, from (simulation, riding) deficits."""
    if (seats == seats[0]).all():  # then there is no need to sort
        middle = np.partition(deficits, len(seats) // 2, axis=1)[:, len(seats) // 2]
        return np.asarray((deficits == middle[:, None]).argmax(axis=1))
    order = deficits.argsort(axis=1)
    place = (seats[order].cumsum(axis=1) > seats.sum() // 2).argmax(axis=1)
    return np.asarray(order[np.arange(len(order)), place])
