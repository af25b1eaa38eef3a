"""This election's seats, where they differ from the baseline's, and any new districts."""

from dataclasses import fields, replace

import numpy as np

from writsim.config.load import Job
from writsim.election import Results, Ridings
from writsim.inputs.apportionment import read_apportionment
from writsim.names import natural_order


def apportioned(job: Job, results: Results) -> Results:
    """The results with the `apportionment` table's seats. A new district starts as its whole."""
    config, old = job.config, results.ridings
    if not config.apportionment:
        return results
    changes = read_apportionment(
        job.reader, config.apportionment, old, config.party_axis, config.party_names
    )
    added = changes.districts
    ids = np.array([*old.ids, *(district.id for district in added)], dtype=object)
    wholes = np.array([district.part_of for district in added], dtype=np.intp)
    sources = np.concatenate([np.arange(len(old)), wholes])
    shares, winners = results.shares[sources], results.winners[sources]
    for row, district in enumerate(added, start=len(old)):
        if district.shares is not None:
            shares[row] = district.shares
            ranking = np.where(config.party_axis.pooled, -1, np.nan_to_num(district.shares))
            winners[row] = config.party_axis.codes[ranking.argmax()]
    ridings = Ridings(
        ids=ids,
        names=np.array([*old.names, *(district.name for district in added)], dtype=object),
        regions=old.regions[sources],
        seats=np.array([*changes.seats, *(district.seats for district in added)]),
        part_of=np.concatenate([old.part_of, wholes]),
        turnout=old.turnout[sources],  # a part's turnout counts in no total
    )
    if ridings.seats.sum() != old.seats.sum() > len(old):
        job.problems.notes.append(
            f"{config.apportionment} changes the total from {old.seats.sum()} to "
            f"{ridings.seats.sum()} {config.words.seats}."
        )
    order = np.array(sorted(range(len(ids)), key=lambda row: natural_order(ids[row])))
    moved = Ridings(**{field.name: getattr(ridings, field.name)[order] for field in fields(old)})
    part_of = np.where(moved.part_of < 0, -1, order.argsort()[moved.part_of])
    return replace(
        results,
        ridings=replace(moved, part_of=part_of),
        shares=shares[order],
        candidates=results.candidates[sources[order]],
        incumbents=results.incumbents[sources[order]],
        winners=winners[order],
    )
