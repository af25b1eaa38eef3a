"""Where many simulations run: on every core of this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from multiprocessing.connection import wait
from operator import call
from typing import Any, TypeVar

import numpy as np

import writsim
from writsim.problems import InputError, WritsimError
from writsim.simulation.engine import cores

T = TypeVar("T")
R = TypeVar("R")
Compute = Callable[[Callable[[], Any]], Any]  # calls a function that reads and writes no file

CONNECT_SECONDS = 10
MOST_PROCESSES = 61  # all that Windows can wait for
MOST_IN_FLIGHT = 256


def each(task: Callable[[T, Compute], R], items: Sequence[T], scheduler: str | None) -> Iterator[R]:
    """Each item's result, in order.

    A task runs here and simulates through its Compute, so a cluster needs no shared disk.
    """
    with cluster(scheduler) if scheduler else _processes(len(items)) as (pool, compute):
        try:
            # Not pool.map: on Python 3.11, a future that it cancels crashes a pool that is ending.
            for future in [pool.submit(task, item, compute) for item in items]:
                yield future.result()
        except BrokenExecutor:
            raise WritsimError("a worker was killed, perhaps for want of memory.") from None


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, Compute]]:
    """Threads enough to keep a cluster busy, and the means to call a function on it."""
    with _connect(address) as client:
        threads = ThreadPoolExecutor(min(2 * sum(client.nthreads().values()), MOST_IN_FLIGHT))
        try:
            yield threads, lambda function: client.submit(call, function, pure=False).result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _processes(tasks: int) -> Iterator[tuple[Executor, Compute]]:
    # Processes, as reading and writing tables holds the interpreter for much of a short run.
    stopped, stop = multiprocessing.Pipe(duplex=False)
    count = min(tasks, cores(), MOST_PROCESSES)
    with stopped, stop, ProcessPoolExecutor(count, None, _start_worker, (stopped,)) as pool:
        try:
            yield pool, call
        except BaseException:
            stop.send(None)  # a run folder is whole or untouched, whenever its writer stops
            raise


def _start_worker(stopped: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends at once if that one says so or is killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([stopped, parent.sentinel])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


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
