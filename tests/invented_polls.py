"""Invented polls of a known path, made without any of the trend's own code."""

from dataclasses import dataclass

import numpy as np

from writsim.election import NATIONAL, Geography, Polls

START = np.datetime64("2030-01-01")


def make_polls(rows):
    """Rows of (firm, first day, last day, sample, area, shares), in days from START."""
    firms, starts, ends, samples, areas, shares = zip(*rows, strict=True)
    return Polls(
        np.array(firms, dtype=object),
        START + np.array(starts),
        START + np.array(ends),
        np.array(samples, dtype=float),
        np.array(areas, dtype=object),
        np.array(shares, dtype=float),
    )


def nation(parties):
    return Geography((NATIONAL,), np.ones(1), None, np.ones((1, parties), dtype=bool))


def country(last, weights):
    last = np.array(last, dtype=float)
    return Geography(tuple("NSEW"[: len(last)]), np.array(weights), last, last > 0)


@dataclass
class Campaign:
    polls: Polls
    geography: Geography
    regional: np.ndarray  # (day, region, party)
    effects: np.ndarray  # (firm, party), centred on zero

    @property
    def national(self):
        return np.einsum("r,drp->dp", self.geography.weights, self.regional)


def campaign(seed, regions=1, days=120, polls=60, ahead=0, step=0.2, house=1.5, firms=5):
    """Three parties trade votes daily. Each poll is a real sample, with a design effect of 1.5."""
    random = np.random.default_rng(seed)
    last = np.array([[42, 33, 22], [35, 40, 22], [30, 37, 30.0]])[:regions]
    geography = nation(3) if regions == 1 else country(last, [0.5, 0.3, 0.2])

    def trades(*shape):
        normals = random.standard_normal((*shape, 3))
        return normals - normals.mean(axis=-1, keepdims=True)

    steps = step * (trades(days + ahead, 1) + 0.6 * trades(days + ahead, regions))
    regional = last + 2 * trades(regions) + steps.cumsum(axis=0)
    effects = house * trades(firms)
    effects -= effects.mean(axis=0)
    rows = []
    for slot in random.choice(days // 3 * firms, polls, replace=False):
        day, firm = slot // firms * 3, slot % firms
        counts = [
            random.multinomial(round(1000 * weight), [*(shares + effects[firm]) / 100, 0])[:3]
            for weight, shares in zip(geography.weights, regional[day], strict=True)
        ]
        poll = (f"Firm {firm}", day, day, 1500)
        rows.append((*poll, NATIONAL, np.sum(counts, axis=0) / 10))
        if regions > 1 and firm % 2:
            for name, weight, count in zip(
                geography.regions, geography.weights, counts, strict=True
            ):
                rows.append((*poll, name, count / weight / 10))
    return Campaign(make_polls(rows), geography, regional, effects)
