"""Events over a block of draws. An event is a list of steps for a stack, so none is ever code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from writsim.election import Block, Floats, Ints
from writsim.summary.counts import sole_leader

EVERYWHERE = -1  # as a region: the whole house, list seats included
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
    "and": np.minimum,
    "or": np.maximum,
}
_SETTLED_BY = {"and": 0, "or": 1}
REGIONAL = ("seats", "house", "majority", "most_seats", "tie")


def happens(event: Event, block: Block, region_sizes: Ints) -> Floats:
    """(simulation,) 1 where it happens and 0 where not. NaN where that rests on a division by 0."""
    stack: list[Any] = []
    with np.errstate(all="ignore"):
        for step in event:
            if step.action in _PAIRS:
                right, left = stack.pop(), stack.pop()
                value = _combined(step.action, left, right)
            elif step.action == "not":
                value = 1 - stack.pop()
            else:
                value = _figure(step, block, region_sizes)
            stack.append(np.where(np.isfinite(value), value, np.nan))
    return np.broadcast_to(stack.pop(), len(block))


def _combined(action: str, left: Any, right: Any) -> Any:
    if action in COMPARISONS:
        gap = np.round(left - right, DECIMALS)
        return np.where(np.isnan(gap), np.nan, _PAIRS[action](gap, 0))
    value = _PAIRS[action](left, right)
    if action in _SETTLED_BY:  # one side is enough, whatever the other is
        settled = _SETTLED_BY[action]
        return np.where((left == settled) | (right == settled), settled, value)
    return value


def _figure(step: Step, block: Block, region_sizes: Ints) -> Any:
    parties = list(step.parties)
    if step.action == "number":
        return step.number
    if step.action == "wins":
        return np.isin(block.winners[step.place], parties)
    if step.action == "vote":
        return block.popular_vote()[parties].sum(axis=0)
    if step.place is None or step.place == EVERYWHERE:
        seats, house = block.seats, block.house
    else:
        seats, house = block.regional_seats[step.place], region_sizes[step.place]
    match step.action:
        case "seats":
            return seats[parties].sum(axis=0)
        case "most_seats":
            rivals = np.delete(seats, parties, axis=0)
            return seats[parties].sum(axis=0) > rivals.max(axis=0, initial=-1)
        case "tie":
            return ~sole_leader(seats).any(axis=0)
    return house // 2 + 1 if step.action == "majority" else house
