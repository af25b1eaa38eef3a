"""Invented elections of any size, on which nothing has been tuned."""

import json

import numpy as np
import pandas as pd

AS_OF = "2026-09-30"


def election(folder, ridings=343, parties=6, polls=100, close=False, seed=1):
    """Write `shares.yaml`, `polls.yaml`, `odds.yaml` and `history.yaml`, with their tables."""
    rng = np.random.default_rng(seed)
    folder.mkdir(parents=True, exist_ok=True)
    codes = [f"P{number}" for number in range(parties)]
    regions = [f"R{number}" for number in range(min(12, max(2, ridings // 50)))]
    national = np.ones(parties) if close else 0.68 ** np.arange(parties)
    national /= national.sum()
    last = rng.dirichlet(national * (20_000 if close else 25) + 0.2, ridings)
    places = pd.DataFrame(
        {
            "riding_id": np.arange(ridings) + 1,
            "riding": [f"Riding {number + 1}" for number in range(ridings)],
            "region": np.resize(regions, ridings),
        }
    )

    def long(column, values):
        table = pd.concat([places, pd.DataFrame(values, columns=codes)], axis=1)
        return table.melt(list(places), var_name="party", value_name=column)

    wide = places.assign(turnout=40_000, **dict(zip(codes, (100 * last.T).round(2), strict=True)))
    wide.to_csv(folder / "shares.csv", index=False)
    long("votes", (last * 40_000).round()).to_csv(folder / "last.csv", index=False)
    for year in range(4):
        actual = last * rng.lognormal(0, 0.15, last.shape)
        long("votes", (actual * 40_000).round()).to_csv(folder / f"actual{year}.csv", index=False)
    chances = last**3 / (last**3).sum(axis=1, keepdims=True)
    prices = (0.93 / chances).clip(1.01, 1000).round(2)
    long("odds", prices).to_csv(folder / "odds.csv", index=False)
    _polls(rng, polls, regions, codes, national).to_csv(folder / "polls.csv", index=False)
    votes = pd.DataFrame({"party": codes, "votes": (national * 3e6).round(), "electorates": 0})
    votes.to_csv(folder / "party-votes.csv", index=False)

    common = {"parties": codes, "as_of": AS_OF}
    past = [{"name": n, "config": "polls.yaml", "results": f"actual{n}.csv"} for n in range(4)]
    configs = {
        "shares": common | {"ridings": "shares.csv"},
        "polls": common | {"baseline": "last.csv", "polls": {"file": "polls.csv"}},
        "odds": common | {"odds": {"file": "odds.csv"}},
        "history": {"elections": past},
    }
    for name, config in configs.items():
        (folder / f"{name}.yaml").write_text(json.dumps(config))
    return codes


def _polls(rng, rows, regions, codes, national):
    """Half are national, and half of one region, over the three years to AS_OF."""
    sizes = rng.integers(500, 2500, rows)
    table = pd.DataFrame(100 * rng.multinomial(sizes, national) / sizes[:, None], columns=codes)
    ages = np.append(0, rng.integers(0, 1095, rows - 1))
    return table.round(1).assign(
        pollster=[f"Sample Firm {number}" for number in rng.integers(0, 15, rows)],
        date=np.datetime64(AS_OF) - ages,
        sample_size=sizes,
        region=np.where(np.arange(rows) % 2, rng.choice(regions, rows), "national"),
    )
