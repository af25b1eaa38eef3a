"""Every riding's simulated vote, replayed and reduced to one-point histograms."""

import numpy as np

from writsim.election import Block, Ints, Model
from writsim.publish.charts.riding import LEVELS
from writsim.simulation.engine import Engine
from writsim.simulation.streams import BLOCK
from writsim.summary.ranges import histograms

MOST_SIMULATIONS = 2 * BLOCK  # more would not change a picture
SMALL_SHARE = 10  # below this, a party's votes fall in so few bars that they would dwarf the rest


def share_histograms(model: Model, simulations: int) -> Ints:
    """(riding, party, share) simulations, with shares rounded to whole points."""

    def count(block: Block) -> Ints:
        counts = np.empty((*model.strengths.shape, 101), np.int16)
        for rows, chunk in block.scan():
            for row, shares in zip(rows, chunk, strict=True):
                counts[row] = histograms((shares + 0.5).astype(np.intp), 100)
        return counts

    totals = Engine(model).tally({"shares": count}, min(simulations, MOST_SIMULATIONS))
    return np.asarray(totals["shares"])


def bar_heights(counts: Ints, model: Model) -> Ints:
    """Histograms from 0 to LEVELS, on one scale for each riding. A taller one is lowered."""
    peaks = counts.max(axis=2).astype(np.float32)
    large = model.can_win & (np.nan_to_num(model.strengths) >= SMALL_SHARE)
    tallest = np.where(large, peaks, 1).max(axis=1, keepdims=True)
    return np.asarray(np.rint(counts * (LEVELS / np.maximum(peaks, tallest))[..., None]), np.uint8)
