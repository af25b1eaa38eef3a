"""Who could govern, as outcomes that exclude each other.

A bloc is a leading party and then the partners that would back it. No party is in two blocs.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from writsim.election import Block, Ints
from writsim.summary.tables import Tables

Blocs = Sequence[Sequence[int]]


def government_counts(block: Block, blocs: Blocs) -> Ints:
    """Simulations of each row of `government_table`."""
    seats, majority = block.seats, block.majority
    alone = seats >= majority
    rows, settled = list(alone), alone.any(axis=0)
    halves = np.zeros(len(block), np.int32)
    for leader, *partners in blocs:
        total = seats[leader] + seats[partners].sum(axis=0)
        one_will_do = seats[leader] + seats[partners].max(axis=0, initial=0) >= majority
        governs = (total >= majority) & ~settled
        rows += [governs & one_will_do, governs & ~one_will_do]
        settled = settled | governs
        halves += 2 * total == block.house
    rows += [~settled & (halves < 2), halves == 2]
    return np.asarray(np.sum(rows, axis=1))


def government_table(make: Tables, counts: Ints, blocs: Blocs) -> pd.DataFrame:
    codes, leaders = make.codes, [bloc[0] for bloc in blocs]
    rows: list[tuple[str, str | None, str | None, int]] = []
    for party in make.order.tolist():
        if party in leaders or counts[party]:
            rows.append(("alone", codes[party], None, counts[party]))
        if party in leaders:
            place = leaders.index(party)
            partners = codes[list(blocs[place][1:])]
            for extra, outcome in enumerate(["one partner", "several partners"][: len(partners)]):
                count = counts[len(codes) + 2 * place + extra]
                rows.append((outcome, codes[party], ", ".join(partners), count))
    aligned = {party for bloc in blocs for party in bloc}
    free = [codes[p] for p in make.order if p not in aligned and not make.model.parties.pooled[p]]
    rows += [
        ("kingmaker", None, ", ".join(free) or None, counts[-2]),
        ("tie", None, None, counts[-1]),
    ]
    outcome_names, parties, backers, wins = zip(*rows, strict=True)
    columns = {"outcome": outcome_names, "party": parties, "partners": backers}
    return pd.DataFrame(columns | make.odds(np.array(wins)))
