"""One `simulate` of many configs, against a `simulate` for each.

Usage: python benchmarks/batch.py [CONFIGS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path


def writsim(*arguments, folder):
    """Run the real command, and return the seconds that it took."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "writsim", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def batch_against_commands(configs=50, example="canada-2025"):
    """(batch, separate) seconds, for copies of an example that differ in their seed."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        writsim("init", ".", "--example", example, folder=folder)
        names = [f"seed-{seed}.yaml" for seed in range(configs)]
        for seed, config in enumerate(names):
            (folder / config).write_text(f"include: election.yaml\nseed: {seed}\n")
        writsim("simulate", "election.yaml", folder=folder)  # warms the disk cache for both
        batch = writsim("simulate", *names, "--out", "batch", "--quiet", folder=folder)
        separate = sum(writsim("simulate", config, "--quiet", folder=folder) for config in names)
        for run in (Path(config).stem for config in names):
            both = [(folder / out / run / "manifest.json").read_text() for out in ("batch", "out")]
            if both[0] != both[1]:
                raise RuntimeError(f"{run} differs between the batch and its own command")
    return batch, separate


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 50
    batch, separate = batch_against_commands(count)
    print(f"{count} configs: {batch:.1f} s in a batch, {separate:.1f} s apart")
    print(f"The batch takes {batch / separate:.2f} of the time.")
