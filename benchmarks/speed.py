"""Time writsim against its baselines, and every command as its input grows.

Usage: python benchmarks/speed.py [targets] [sizes] [growth]

It prints the tables of docs/performance.md. Rows that need the reference data are left out where
it is not beside the checkout.
"""

import compileall
import sys
import tempfile
from pathlib import Path

import invented
import plain
from allocate import allocation_against_votelib
from timing import PLAIN, PYTHON, Cost, command, in_turn

import writsim
from writsim.simulation.engine import Engine
from writsim.summary import counts

REFERENCE = Path(__file__).resolve().with_name("reference")
PARTIES = ["LPC", "CPC", "NDP", "BQ", "GPC", "PPC", "OTH"]
BATCH = 50
SIZES = {
    "27 × 2": {"ridings": 27, "parties": 2},
    "343 × 6": {},
    "343 × 6, all close": {"close": True},
    "650 × 12": {"ridings": 650, "parties": 12},
    "6,500 × 6": {"ridings": 6500},
    "6,500 × 20": {"ridings": 6500, "parties": 20},
}
FITS = list(SIZES)[:-1]  # at 6,500 × 20 the plain script needs over 15 GB
COMMANDS = {
    "simulate, from shares": "simulate shares.yaml",
    "simulate, from polls": "simulate polls.yaml",
    "simulate, from odds": "simulate odds.yaml",
    "check": "check polls.yaml",
    "polls": "polls polls.yaml",
    "explain": "explain polls.yaml 7",
    "report": "report out/shares",
    "diff": "diff out/shares out/polls",
    "query": "query shares.yaml 'P0 > P1'",
    "sweep": "sweep shares.yaml",
    "score": "score out/shares --results actual0.csv",
    "backtest": "backtest history.yaml",
    "calibrate": "calibrate history.yaml",
    "odds": "odds odds.csv --out out/prices",
    "allocate": "allocate party-votes.csv",
}


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def shown(cost):
    seconds = f"{cost.seconds:.2f} s" if cost.seconds >= 0.1 else f"{cost.seconds * 1e3:.0f} ms"
    return seconds + (f", {cost.megabytes:,.0f} MB" if cost.megabytes else "")


def faster(job, ours, baseline, theirs, target):
    ratio = f"{theirs.seconds / ours.seconds:.1f} times as fast"
    row(job, shown(ours), f"{baseline}: {theirs.seconds:.2f} s", ratio, f"{target} or more")


def within(job, ours, baseline, theirs, target):
    ratio = f"{ours.seconds / theirs.seconds:.2f} of its time"
    row(job, shown(ours), f"{baseline}: {theirs.seconds:.2f} s", ratio, f"{target} or less")


def targets(folder):
    command("writsim init . --example canada-shares", folder)
    header("Job", "writsim", "Baseline", "Ratio", "Target")
    model = writsim.simulate(folder / "election.yaml").model
    table = plain.read(folder / "ridings.csv", PARTIES)
    ours, batch = in_turn(
        [
            lambda: Engine(model).tally({"wins": counts.wins}, 5000),
            lambda: plain.win_counts(*table, 5000),
        ],
        rounds=9,
    )
    faster("5,000 simulations, in process", ours, "Plain script", batch, 10)
    simulate = "writsim simulate election.yaml"
    (million,) = in_turn([f"{simulate} --simulations 1000000"], folder, 3)
    faster("A million simulations", million, "Its rate", Cost(200 * batch.seconds), 20)
    script = f"{PLAIN} ridings.csv 5000 {' '.join(PARTIES)}"
    pairs = [
        ("5,000 simulations", simulate, "Plain script", script, 1),
        ("`--help`", "writsim --help", "`import pandas`", f"{PYTHON} -c 'import pandas'", 0.5),
        ("`report`", "writsim report out/election", "`simulate`", simulate, 4),
    ]
    if (REFERENCE / "../../../shared/data").exists():
        real = f"writsim simulate '{REFERENCE}'/"
        against_simulate = [
            ("Canada 2025, from 2,244 poll rows", real + "canada-2025.yaml", 1.3),
            ("Backtest of four elections", f"writsim backtest '{REFERENCE}/canada.yaml'", 5),
            ("Trend, New Zealand 2020", real + "nz-2020.yaml", 6),
            ("Trend, Canada 2025", real + "canada-2025.yaml --set polls.method=trend", 12),
            ("Trend, United States 2020", real + "us-2020.yaml", 12),
        ]
        pairs += [(job, line, "`simulate`", simulate, most) for job, line, most in against_simulate]
    for job, line, baseline, other, target in pairs:
        theirs, ours = in_turn([other, line], folder, 7)
        within(job, ours, baseline, theirs, target)

    names = [f"seed-{seed}.yaml" for seed in range(BATCH)]
    for seed, name in enumerate(names):
        (folder / name).write_text(f"include: election.yaml\nseed: {seed}\n")
    together = command(f"writsim simulate {' '.join(names)} --out batch", folder)
    apart = Cost(sum(command(f"writsim simulate {name}", folder).seconds for name in names))
    within(f"A batch of {BATCH} configs", together, f"{BATCH} commands", apart, 0.2)
    ours, theirs = map(Cost, allocation_against_votelib())
    faster("120 list seats, 5,000 draws", ours, "votelib", theirs, 50)


def sizes(folder):
    places = {name: folder / str(number) for number, name in enumerate(SIZES)}
    codes = {name: invented.election(places[name], **size) for name, size in SIZES.items()}
    header("Ridings × parties", *SIZES)
    scripts = [command(f"{PLAIN} shares.csv 5000 {' '.join(codes[n])}", places[n]) for n in FITS]
    row("The plain script", *map(shown, scripts), *[""] * (len(SIZES) - len(FITS)))
    for name, line in COMMANDS.items():
        row(name, *(shown(command(f"writsim {line}", place)) for place in places.values()))
    for name in ("shares", "polls"):
        calls = [lambda p=p, n=name: writsim.simulate(p / f"{n}.yaml") for p in places.values()]
        row(f"Python API, from {name}", *map(shown, in_turn(calls, rounds=3)))


def growth(folder):
    header("Poll rows", "`simulate`, average", "`simulate`, trend")
    for polls in (100, 3000, 30_000):
        invented.election(folder, polls=polls)
        lines = [
            f"writsim simulate polls.yaml --set polls.method={m}" for m in ("average", "trend")
        ]
        row(f"{polls:,}", *(shown(command(line, folder)) for line in lines))
    header("Simulations", "`simulate`", "`query`")
    for count in (5000, 100_000, 1_000_000, 10_000_000):
        lines = ["simulate shares.yaml", COMMANDS["query"]]
        costs = [command(f"writsim {line} --simulations {count}", folder) for line in lines]
        row(f"{count:,}", *map(shown, costs))


if __name__ == "__main__":
    compileall.compile_dir(Path(writsim.__file__).parent, quiet=1)
    for part in (targets, sizes, growth):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
