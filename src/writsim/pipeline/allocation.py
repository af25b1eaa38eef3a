"""The list-seat rule as a calculator: one election's votes in, its seats out."""

import pandas as pd

from writsim.config.systems import ListSeatSettings
from writsim.inputs.party_votes import read_party_votes
from writsim.inputs.reader import Reader
from writsim.names import listing
from writsim.simulation.divisors import fill_house
from writsim.simulation.seat_rules import draw_lots


def allocate(reader: Reader, name: str, settings: ListSeatSettings, seed: int = 0) -> pd.DataFrame:
    """Each party's seats, in the file's order. Notes go to the reader's problems."""
    given, problems = read_party_votes(reader, name), reader.problems
    if given.electorates.sum() > settings.seats:
        problems.add(
            name,
            f"{given.electorates.sum()} electorates is more than the {settings.seats} seats of the "
            "house. Give the size of the whole house with --seats.",
        )
    problems.stop_if_any()
    rules = settings.rules(given.has_list)
    shares, electorates = given.shares[:, None], given.electorates[:, None]
    lots = draw_lots(seed, given.parties, 0)[:, :1]
    seats, reversed_lots = (fill_house(rules, shares, electorates, x)[:, 0] for x in (lots, -lots))
    if (lucky := seats > reversed_lots).any():
        problems.notes.append(
            f"A tie for the last seat went by lot, to {listing(given.parties[lucky])}. "
            "Another --seed draws the lot again."
        )
    if not rules.passes(shares).any() and not given.electorates.any():
        problems.warnings.append("No party reaches the threshold, so it is set aside.")
    if (house := int(seats.sum())) > settings.seats:
        problems.notes.append(
            f"With an overhang of {house - settings.seats}, the house is {house}."
        )
    return pd.DataFrame({"party": given.parties, "seats": seats})
