"""Where many simulations run: on every core of this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Any, TypeVar

import numpy as np

import writsim
from writsim.problems import InputError, WritsimError
from writsim.simulation.engine import cores

T = TypeVar("T")
R = TypeVar("R")
Compute = Callable[[Callable[[], Any]], Any]  # calls a function that reads and writes no file

CONNECT_SECONDS = 10
MOST_IN_FLIGHT = 256


@dataclass(frozen=True)
class Workers:
    pool: Executor
    compute: Compute

    def map(self, task: Callable[[T, Compute], R], items: Sequence[T]) -> Iterator[R]:
        """Each item's result, in order. A task does its simulating through the Compute."""
        try:
            yield from self.pool.map(task, items, [self.compute] * len(items))
        except BrokenExecutor:
            raise WritsimError("a worker was killed, perhaps for want of memory.") from None


@contextmanager
def workers(tasks: int, scheduler: str | None = None) -> Iterator[Workers]:
    """Files are always read and written here, so a cluster needs no shared disk."""
    if not scheduler:
        # Processes, as reading and writing tables holds the interpreter for much of a short run.
        local = ProcessPoolExecutor(min(tasks, cores(), 61), initializer=_die_quietly)
        with _cancelling(local):
            yield Workers(local, _here)
        return
    with _connect(scheduler) as client:
        threads = ThreadPoolExecutor(min(2 * sum(client.nthreads().values()), MOST_IN_FLIGHT))
        with _cancelling(threads):
            yield Workers(threads, partial(_on_cluster, client))


@contextmanager
def _cancelling(pool: Executor) -> Iterator[None]:
    try:
        yield
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()


def _die_quietly() -> None:
    # Ctrl-C reaches every worker. A run folder is whole or untouched, whenever its writer stops.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    # A pool's workers would otherwise wait for ever on a parent that was killed.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _here(function: Callable[[], R]) -> R:
    return function()


def _on_cluster(client: Any, function: Callable[[], R]) -> R:
    result: R = client.submit(_here, function, pure=False).result()
    return result


def _versions() -> str:
    return f"writsim {writsim.__version__} and numpy {np.__version__}"


def _connect(address: str) -> Any:
    where = f"--scheduler {address}"
    if not find_spec("distributed"):
        raise InputError(f"{where}: a cluster needs one more package: pip install distributed")
    import distributed

    dask: Any = distributed  # it has no type hints
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{where}: no Dask scheduler answers there ({error}).") from None
    try:
        theirs = set(client.run(_versions).values())
    except ImportError:
        theirs = {"no writsim"}
    if theirs != {_versions()}:
        client.close()
        found = (
            f"its workers have {', or '.join(sorted(theirs))}" if theirs else "it has no workers"
        )
        raise InputError(f"{where}: {found}. Start workers that have {_versions()}.")
    return client
