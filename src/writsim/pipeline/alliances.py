"""The parties that a config says could govern together."""

import numpy as np

from writsim.config.document import Keys
from writsim.config.load import Job
from writsim.election import Ints


def coalition_members(job: Job) -> Ints:
    """(coalition, party): 1 for a member."""
    members = np.zeros((len(job.config.coalitions), len(job.config.parties)), np.int32)
    for row, parties in enumerate(_coalitions(job)):
        members[row, parties] = 1
    return members


def blocs(job: Job) -> list[list[int]]:
    """Each side: its leading party, and then its partners. No party is on two sides.

    Unless they are stated, the first party of each coalition leads a bloc, and a partner that is
    named with two leaders could go either way, so it is in neither.
    """
    settings = job.config.list_seats
    if settings and settings.blocs:
        keys = ("list_seats", "blocs")
        stated = [_parties(job, bloc, keys) for bloc in settings.blocs]
        members = [party for bloc in stated for party in bloc]
        for party in sorted({party for party in members if members.count(party) > 1}):
            job.add(keys, f"{job.config.party_axis.codes[party]} is in two blocs. Keep it in one.")
        return stated
    backs: dict[int, set[int]] = {}
    coalitions = [parties for parties in _coalitions(job) if parties]
    for leader, *partners in coalitions:
        for partner in partners:
            backs.setdefault(partner, set()).add(leader)
    leaders = dict.fromkeys(parties[0] for parties in coalitions)
    return [
        [leader, *(party for party in backs if backs[party] == {leader} and party not in leaders)]
        for leader in leaders
    ]


def _coalitions(job: Job) -> list[list[int]]:
    named = job.config.coalitions.items()
    return [_parties(job, parties, ("coalitions", name)) for name, parties in named]


def _parties(job: Job, names: list[str], keys: Keys) -> list[int]:
    found = dict.fromkeys(job.party(name, keys) for name in names)
    return [party for party in found if party is not None]
