"""`report` against `simulate`, as whole commands on the bundled 343 ridings.

Usage: python benchmarks/report.py [ROUNDS]
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from batch import writsim

COMMANDS = ("simulate election.yaml", "report out/election", "simulate election.yaml --report")


def report_against_simulate(rounds=9, example="canada-shares"):
    """Each command's median seconds, and the page's bytes. They take turns, to share any noise."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        writsim("init", ".", "--example", example, folder=folder)
        times = [[writsim(*c.split(), folder=folder) for c in COMMANDS] for _ in range(rounds)]
        size = (folder / "out/election/report.html").stat().st_size
    return dict(zip(COMMANDS, map(median, zip(*times, strict=True)), strict=True)), size


if __name__ == "__main__":
    seconds, size = report_against_simulate(*map(int, sys.argv[1:]))
    for command, taken in seconds.items():
        print(f"{command}: {taken:.2f} s, {taken / seconds[COMMANDS[0]]:.1f} times simulate")
    print(f"report.html: {size / 1e6:.2f} MB")
