"""The engine: a model in, blocks of simulated elections out."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from writsim.election import Block, Floats, Ints, Model, Projection, settle_leads
from writsim.simulation.chance_races import ChanceRaces
from writsim.simulation.popular_vote import DECIMALS, PartyVote, Turnout, VoteCount
from writsim.simulation.seat_rules import ListSeats, Plurality, SeatCounter, SeatRule
from writsim.simulation.share_races import ShareRaces
from writsim.simulation.shared_error import shared_errors
from writsim.simulation.streams import BLOCK, in_run_order

T = TypeVar("T")
Reducer = Callable[[Block], Any]  # returns counts that add up over blocks with +
Progress = Callable[[int], None]  # told how many more simulations are done

MOST_THREADS = 8  # past this, threads only queue for the interpreter and hold memory


class Races(Protocol):
    """Decides ridings. Simulations come as a block's draws, and then their mirror images."""

    def shared_draws(self, block: int) -> Floats: ...
    def winners(self, block: int, shared_draws: Floats) -> NDArray[np.uint8]: ...
    def shares(
        self, block: int, shared_draws: Floats, rows: Ints | None = None
    ) -> Iterator[tuple[Ints, Floats]]:
        """Batches of ridings, with (riding, party, simulation) shares in the run's order."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Engine:
    def __init__(self, model: Model, threads: int | None = None) -> None:
        # glibc keeps freed memory only up to twice the largest block that it has seen freed.
        # Without this one, every batch's arrays are mapped afresh, which doubles a run's time.
        np.empty(30_000_000, np.uint8)
        self.model = model
        self._threads = threads or min(cores(), MOST_THREADS)
        chances, rules = model.chances, model.party_list
        self._races: Races = (
            ChanceRaces(model, chances) if chances else ShareRaces(model, shared_errors(model))
        )
        self._rule: SeatRule = ListSeats(model, rules) if rules else Plurality(model)
        self._counter = SeatCounter(model)
        self._party_vote = PartyVote(model) if rules and rules.errors else None
        self._turnout = Turnout(model)

    @cached_property
    def projection(self) -> Projection:
        """Who leads before any error. The seed plays no part, even in a tie."""
        model = self.model
        strengths = np.where(model.can_win, model.strengths, -1).round(9)
        leading = strengths == strengths.max(axis=1, keepdims=True)
        leaders, tied = settle_leads(leading, model.ridings, model.parties)
        if model.chances:
            unnamed = model.chances.unnamed > strengths.max(axis=1)
            leaders[unnamed], tied[unnamed] = len(model.parties.codes), False
        won = self._counter.count(leaders.astype(np.uint8)[:, None]).sum(axis=0)
        seats = self._rule.seats(won, lambda: model.vote.round(DECIMALS)[:, None], None)
        return Projection(leaders, tied, seats[:, 0])

    def block(self, index: int, size: int = BLOCK) -> Block:
        """The first `size` simulations of a block. All are drawn, so size changes none of them."""
        shared = self._races.shared_draws(index)
        winners = in_run_order(self._races.winners(index, shared))[:, :size]
        regional = self._counter.count(winners)

        def scan(rows: Ints | None = None) -> Iterator[tuple[Ints, Floats]]:
            for batch, shares in self._races.shares(index, shared, rows):
                yield batch, shares[..., :size]

        def shares(rows: Ints) -> Floats:
            distinct, places = np.unique(rows, return_inverse=True)
            found = np.empty((len(distinct), len(self.model.parties.codes), size), np.float32)
            for batch, part in scan(distinct):
                found[np.searchsorted(distinct, batch)] = part
            return found if np.array_equal(distinct, rows) else found[places]

        count = VoteCount(self.model, scan, lambda: self._turnout.draws(index)[:, :size])
        apart = self._party_vote
        vote = cache(lambda: apart.draws(index, size)) if apart else count.vote
        seats = self._rule.seats(regional.sum(axis=0, dtype=np.int32), vote, index)
        house = self._rule.house(seats)
        return Block(index * BLOCK, winners, regional, seats, house, shares, vote, count.scan)

    def map(self, function: Callable[[Block], T], simulations: int) -> Iterator[T]:
        """Apply a function to each block of a run, on threads, and yield the results in order."""

        def work(start: int) -> T:
            return function(self.block(start // BLOCK, min(BLOCK, simulations - start)))

        with ThreadPoolExecutor(self._threads) as pool:
            waiting: deque[Future[T]] = deque()  # kept short, so that memory is flat in the count
            for start in range(0, simulations, BLOCK):
                waiting.append(pool.submit(work, start))
                if len(waiting) > self._threads + 1:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    def tally(
        self, reducers: Mapping[str, Reducer], simulations: int, progress: Progress | None = None
    ) -> dict[str, Any]:
        """Each reducer's total over a run. A reducer returns None for a block that it skips."""

        def reduce(block: Block) -> tuple[int, dict[str, Any]]:
            return len(block), {name: reducer(block) for name, reducer in reducers.items()}

        totals: dict[str, Any] = {}
        for size, counts in self.map(reduce, simulations):
            for name, count in counts.items():
                if count is not None:
                    totals[name] = totals[name] + count if name in totals else count
            if progress:
                progress(size)
        return totals
