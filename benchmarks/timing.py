"""Timing whole commands and calls, side by side."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

PYTHON = shlex.quote(sys.executable)
WRITSIM = shlex.quote(str(Path(sys.executable).with_name("writsim")))
PLAIN = f"{PYTHON} {shlex.quote(str(Path(__file__).with_name('plain.py')))}"

# Linux counts a parent's memory in its child's peak, so a small process starts each command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {usage.ru_maxrss}")
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0


def command(line, folder):
    """One run of a command line. `writsim` at its start is the installed command."""
    words = shlex.split(line.replace("writsim", WRITSIM, 1) if line.startswith("writsim") else line)
    with tempfile.NamedTemporaryFile("r") as record:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, record.name, *words]
        result = subprocess.run(launch, cwd=folder, capture_output=True, text=True, check=False)
        if result.returncode:
            raise SystemExit(f"{line} failed:\n{result.stderr}")
        seconds, peak = map(float, record.read().split())
    return Cost(seconds, peak / (1e6 if os.uname().sysname == "Darwin" else 1e3))


def call(function):
    start = time.perf_counter()
    function()
    return Cost(time.perf_counter() - start)


def in_turn(jobs, folder=None, rounds=5):
    """Each job's median cost. Jobs take turns, so that they share any noise."""
    costs = [
        [call(job) if callable(job) else command(job, folder) for job in jobs]
        for _ in range(rounds)
    ]
    return [
        Cost(median(cost.seconds for cost in own), max(cost.megabytes for cost in own))
        for own in zip(*costs, strict=True)
    ]
