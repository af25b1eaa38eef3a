"""Events over a block of draws. An event is a list of steps for a stack, so none is ever code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from writsim.election import Block, Flags, Ints
from writsim.summary.counts import sole_leader

DECIMALS = 9  # so that 0.1 * 30 is 3


@dataclass(frozen=True)
class Step:
    """Push a figure from the draws, or combine the figures that are on top of the stack."""

    action: str
    parties: tuple[int, ...] = ()
    place: int | None = None  # the riding of `wins`, or else a region
    number: float = 0


Event = Sequence[Step]

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": np.greater_equal,
    ">": np.greater,
    "<=": np.less_equal,
    "<": np.less,
    "==": np.equal,
    "!=": np.not_equal,
}
_PAIRS: dict[str, Callable[[Any, Any], Any]] = {
    **COMPARISONS,
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "max": np.maximum,
    "min": np.minimum,
    "and": np.logical_and,
    "or": np.logical_or,
}
REGIONAL = ("seats", "house", "majority", "most_seats", "tie")


def happens(event: Event, block: Block, region_sizes: Ints) -> Flags:
    """(simulation,) whether it happens. Raises FloatingPointError where it divides by zero."""
    stack: list[Any] = []
    with np.errstate(all="raise", under="ignore"):
        for step in event:
            if step.action in _PAIRS:
                right, left = stack.pop(), stack.pop()
                if step.action in COMPARISONS:
                    left, right = np.round(left - right, DECIMALS), 0
                value = _PAIRS[step.action](left, right)
            elif step.action == "not":
                value = 1 - stack.pop()
            else:
                value = _figure(step, block, region_sizes)
            stack.append(np.asarray(value, dtype=float))
    return np.broadcast_to(stack.pop() != 0, len(block))


def _figure(step: Step, block: Block, region_sizes: Ints) -> Any:
    parties = list(step.parties)
    if step.action == "number":
        return step.number
    if step.action == "wins":
        return np.isin(block.winners[step.place], parties)
    if step.action == "vote":
        return block.popular_vote()[parties].sum(axis=0)
    seats = block.seats if step.place is None else block.regional_seats[step.place]
    house = block.house if step.place is None else region_sizes[step.place]
    match step.action:
        case "seats":
            return seats[parties].sum(axis=0)
        case "most_seats":
            rivals = np.delete(seats, parties, axis=0)
            return seats[parties].sum(axis=0) > rivals.max(axis=0, initial=-1)
        case "tie":
            return ~sole_leader(seats).any(axis=0)
    return house // 2 + 1 if step.action == "majority" else house
