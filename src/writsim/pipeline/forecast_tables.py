"""Which tables a run has: for each, what to count in a block and how to lay out the total."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from writsim.config.load import Job
from writsim.election import Block
from writsim.pipeline.alliances import blocs, coalition_members
from writsim.simulation.engine import Reducer
from writsim.simulation.streams import BLOCK
from writsim.summary import counts, governments, list_seats, maps, vote
from writsim.summary.tables import Tables
from writsim.summary.tipping import tipping_points

# Tables that need every party's share in every riding cost several times what winners do, so a
# long run takes them from its first draws.
DETAIL_SIMULATIONS = 8 * BLOCK
FEW_MAPS = 4096  # so few possible maps can be counted over a run of any length

Layout = Callable[[Any], pd.DataFrame]


@dataclass(frozen=True)
class Count:
    """A reducer, and the tables that are made from its total, by name."""

    reducer: Reducer
    tables: dict[str, Layout]


def plan(job: Job, make: Tables, details: bool) -> list[Count]:
    """Every count of a run, in the order to take them."""
    planned = _seats_and_ridings(job, make)
    if not job.config.only:
        planned += _coalitions(job, make) + _list_seats(job, make)
        planned += _from_every_share(make) if details else []
    return planned + (_maps(make) if details or job.config.only else [])


def in_detail(reducer: Reducer) -> Reducer:
    """The reducer, over the first DETAIL_SIMULATIONS only."""

    def limited(block: Block) -> object:
        return reducer(block) if block.start < DETAIL_SIMULATIONS else None

    return limited


def _seats_and_ridings(job: Job, make: Tables) -> list[Count]:
    def distribution(histogram: Any) -> pd.DataFrame:
        return make.distribution("party", list(job.config.parties), histogram[make.order])

    def outcomes(totals: Any) -> pd.DataFrame:
        # A few ridings on their own make no majority, so the table keeps only its header.
        return make.outcomes(totals).head(0) if job.config.only else make.outcomes(totals)

    seats = partial(counts.seats, most=counts.most_seats(make.model))
    regions = partial(counts.regional_seats, offsets=counts.region_offsets(make.model))
    return [
        Count(seats, {"seats": make.seats, "seat_distribution": distribution}),
        Count(counts.outcomes, {"outcomes": outcomes}),
        Count(regions, {"regions": make.regions}),
        Count(counts.wins, {"ridings": make.ridings, "riding_parties": make.riding_parties}),
    ]


def _coalitions(job: Job, make: Tables) -> list[Count]:
    if not (names := list(job.config.coalitions)):
        return []

    def distribution(totals: Any) -> pd.DataFrame:
        return make.distribution("coalition", names, totals[:, :-1])

    most = counts.most_seats(make.model)
    return [
        Count(
            partial(counts.coalitions, members=coalition_members(job), most=most),
            {"coalitions": partial(make.coalitions, names), "coalition_distribution": distribution},
        )
    ]


def _list_seats(job: Job, make: Tables) -> list[Count]:
    model = make.model
    if not model.party_list:
        return []
    planned = [
        Count(
            partial(list_seats.threshold_counts, rules=model.party_list),
            {"thresholds": partial(list_seats.threshold_table, make)},
        ),
        Count(
            partial(list_seats.house_counts, most=counts.most_seats(model)),
            {"house_sizes": partial(list_seats.house_table, make)},
        ),
        Count(
            partial(vote.vote_counts, model=model), {"popular_vote": partial(vote.vote_table, make)}
        ),
    ]
    if sides := blocs(job):
        table = partial(governments.government_table, make, blocs=sides)
        reducer = partial(governments.government_counts, blocs=sides)
        planned.append(Count(reducer, {"governments": table}))
    return planned


def _from_every_share(make: Tables) -> list[Count]:
    model = make.model
    if model.party_list or (model.chances and model.chances.unnamed.any()):
        return []
    # Tipping points come first, as their pass over the shares also counts the vote.
    tipping = in_detail(partial(tipping_points, model=model))
    planned = [Count(tipping, {"tipping_points": make.tipping_points})]
    if model.shares is not None and model.ridings.has_turnout:
        reducer = in_detail(partial(vote.vote_counts, model=model))
        planned.append(Count(reducer, {"popular_vote": partial(vote.vote_table, make)}))
    return planned


def _maps(make: Tables) -> list[Count]:
    model = make.model
    if model.party_list or len(model.ridings) > maps.MOST_RIDINGS:
        return []
    few = model.can_win.sum(axis=1).prod(dtype=float) <= FEW_MAPS
    reducer = maps.map_counts if few else in_detail(maps.map_counts)
    return [Count(reducer, {"maps": partial(maps.map_table, make)})]
