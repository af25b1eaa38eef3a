"""Whole trend commands against a plain `simulate`, taking turns: the best of five, and peak memory.

Usage: python benchmarks/trend_speed.py
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from trend_accuracy import CONFIGS, WRITSIM

ROUNDS = 5


def measure(arguments):
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([WRITSIM, *arguments], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"writsim {arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure(["init", folder / "plain", "--example", "canada-shares"])
        runs = {
            "plain": [folder / "plain/election.yaml"],
            "nz-2020": [CONFIGS / "nz-2020.yaml"],
            "us-2020": [CONFIGS / "us-2020.yaml"],
            "canada-2025": [CONFIGS / "canada-2025.yaml", "--set", "polls.method=trend"],
        }
        found = {label: [] for label in runs}
        for _ in range(ROUNDS):
            for label, run in runs.items():
                found[label].append(measure(["simulate", *run, "--out", folder / "out" / label]))
    plain = min(found["plain"])[0]
    for label, times in found.items():
        seconds, megabytes = min(times)
        print(f"{label:12} {seconds:5.2f} s {seconds / plain:5.1f} x plain {megabytes:5.0f} MB")
