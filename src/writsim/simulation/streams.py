"""Random draws that depend only on what they are for.

A draw is a hash of its stream's key and its place in the stream (SplitMix64: Steele, Lea and
Flood, 2014). So no draw depends on row order, threads or the length of the run, and thousands of
streams advance in one array operation, where a numpy Generator for each would cost more than
the draws themselves.
"""

from collections.abc import Iterable
from functools import cache
from statistics import NormalDist
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from writsim.election import Floats
from writsim.names import code_key, identity

Keys = NDArray[np.uint64]
T = TypeVar("T", bound=np.generic)

PAIRS = 1280  # a block holds this many draws, each followed by its mirror image
BLOCK = 2 * PAIRS
OTHERS = ""  # the stream name of unnamed others; no party's code is empty

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def stream_keys(seed: int, purpose: str, places: Iterable[str], parties: Iterable[str]) -> Keys:
    """A (place, party) key for each riding or region and each party."""
    place_keys = np.array([identity(seed, purpose, place) for place in places], dtype=np.uint64)
    party_keys = np.array([identity(code_key(party)) for party in parties], dtype=np.uint64)
    return _scramble(place_keys[:, None] ^ party_keys)


def random_bits(keys: Keys, block: int, words: int) -> Keys:
    """(*keys.shape, words) random 64-bit words: the `block`th run of that length in each stream."""
    counters = np.arange(block * words + 1, (block + 1) * words + 1, dtype=np.uint64)
    return _scramble(keys[..., None] + counters * _GOLDEN)


def normals(keys: Keys, block: int) -> Floats:
    """(*keys.shape, PAIRS) standard normals. Each takes 16 bits and looks up its quantile."""
    bits = random_bits(keys, block, PAIRS // 4).view(np.uint16)
    return _quantiles().take(bits, mode="wrap")


def paired_normals(keys: Keys, block: int) -> Floats:
    """(*keys.shape, BLOCK): the same normals, each followed by its mirror image."""
    bits = random_bits(keys, block, PAIRS // 4).view(np.uint16)
    return _quantile_pairs().take(bits, mode="wrap").view(np.float32)


def mirrored(draws: Floats) -> Floats:
    """(..., BLOCK): a block's draws, and then their mirror images."""
    return np.concatenate([draws, -draws], axis=-1)


def in_run_order(halves: NDArray[T]) -> NDArray[T]:
    """Put each mirror image right after its draw, so that a run of any length keeps its pairs."""
    paired = np.empty_like(halves)
    paired[..., 0::2], paired[..., 1::2] = halves[..., :PAIRS], halves[..., PAIRS:]
    return paired


def _scramble(state: Keys) -> Keys:
    shifted = state >> np.uint64(30)
    state ^= shifted
    state *= np.uint64(0xBF58476D1CE4E5B9)
    state ^= np.right_shift(state, np.uint64(27), out=shifted)
    state *= np.uint64(0x94D049BB133111EB)
    state ^= np.right_shift(state, np.uint64(31), out=shifted)
    return state


@cache
def _quantiles() -> Floats:
    levels = ((np.arange(1 << 15) + 0.5) / (1 << 16)).tolist()
    lower = np.fromiter(map(NormalDist().inv_cdf, levels), np.float32)
    return np.concatenate([lower, -lower[::-1]])


@cache
def _quantile_pairs() -> Keys:
    """Each quantile and its negative as one 64-bit word, so that one look-up fetches both."""
    return np.column_stack([_quantiles(), -_quantiles()]).view(np.uint64).ravel()
