"""The tipping point: the riding that gives the party with most seats its majority, or would."""

import numpy as np

from writsim.election import Block, Ints, Model, in_chunks

SLICE_CELLS = 1 << 18


def tipping_points(block: Block, model: Model) -> Ints:
    """(riding,) simulations in which each was the tipping point.

    Ridings are lined up by the top party's margin, widest first, and their seats are counted
    until they make a majority. A draw in which that party ran in too few ridings counts for none.
    """
    is_top = np.arange(len(block.seats))[:, None] == block.seats.argmax(axis=0)
    deficits = np.empty((len(model.ridings), len(block)), np.float32)
    for rows in in_chunks(model):
        shares = block.shares(rows)
        own, rival = np.full((2, len(rows), len(block)), -np.inf, np.float32)
        for party in np.flatnonzero(~model.parties.pooled):
            share = np.where(model.can_win[rows, party, None], shares[:, party], -np.inf)
            if is_top[party].any():
                np.maximum(own, share + np.where(is_top[party], 0, -np.inf).astype("f4"), out=own)
                share += np.where(is_top[party], -np.inf, 0).astype("f4")
            np.maximum(rival, share, out=rival)
        deficits[rows] = rival - own
    counts = np.zeros(len(deficits), np.int64)
    seats = model.ridings.seats.astype(np.int32)
    step = max(1, SLICE_CELLS // len(deficits))
    for start in range(0, len(block), step):
        part = np.ascontiguousarray(deficits[:, start : start + step].T)
        order, draw = part.argsort(axis=1), np.arange(len(part))
        place = (seats[order].cumsum(axis=1, dtype=np.int32) > seats.sum() // 2).argmax(axis=1)
        riding = order[draw, place]
        counts += np.bincount(riding[part[draw, riding] < np.inf], minlength=len(counts))
    return counts
