"""A what-if's points as an array over this election's regions and parties, and the moved model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from writsim.config.load import Job
from writsim.config.publishing import Shift
from writsim.election import NATIONAL, Floats, Model
from writsim.names import name_key, suggestion
from writsim.pipeline.full_names import region_places
from writsim.projection.shift import shifted

Complain = Callable[[str], None]


def scenario_points(job: Job, model: Model | None) -> dict[str, Floats]:
    """Each of the config's scenarios, checked."""
    return {
        name: shift_points(job, model, shift, partial(job.add, ("scenarios", name)))
        for name, shift in job.config.scenarios.items()
    }


def shift_points(job: Job, model: Model | None, shift: Shift, complain: Complain) -> Floats:
    """(region, party) points, NaN where none is named. With no model, only parties are checked."""
    config, regions = job.config, model.ridings.region_names if model else ()
    places = {key: [row] for key, row in region_places(config, regions).items()}
    places[NATIONAL] = list(range(len(regions)))
    points = np.full((len(regions), len(config.parties)), np.nan)
    if model and (why := _cannot_shift(model, any(name_key(r) != NATIONAL for r in shift))):
        complain(why)
        return points
    named = set()
    for region, moves in shift.items():
        rows = places.get(name_key(region), [])
        if model and not rows:
            complain(f"unknown region {region!r}. {suggestion(region, [*regions, NATIONAL])}")
        for party, move in moves.items():
            column = config.party_index(party)
            if column is None:
                complain(f"unknown party {party!r}. {suggestion(party, config.parties)}")
            elif (cell := (name_key(region) == NATIONAL, *rows[:1], column)) in named and rows:
                complain(f"{config.party_axis.codes[column]} is shifted twice in {region}.")
            else:
                named.add(cell)
                points[rows, column] = np.nan_to_num(points[rows, column]) + move
    return points


def shifted_model(model: Model, points: Floats) -> Model:
    """The model with its vote moved. The seed and the errors stay, and so the draws do."""
    ridings, party_list = model.ridings, model.party_list
    if party_list and party_list.vote is not None:
        overall = np.average(np.nan_to_num(points), axis=0, weights=ridings.region_voters)
        overall[np.isnan(points).all(axis=0)] = np.nan
        party_list = replace(party_list, vote=shifted(party_list.vote, overall))
    shares = None if model.shares is None else shifted(model.shares, points[ridings.region_index])
    return replace(model, shares=shares, party_list=party_list)


def _cannot_shift(model: Model, by_region: bool) -> str | None:
    if model.shares is not None:
        return None
    if not model.has_party_vote:
        return (
            "a forecast from odds has no vote shares to shift. Edit the odds and compare the two "
            "runs with `writsim diff`, or forecast from `ridings` or a `baseline`."
        )
    if by_region:
        return "this forecast has only a national vote to shift. Leave out the region."
    return None
