"""What every agency's file is reduced to, and the checks that they all share."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

import pandas as pd

from writsim import limits
from writsim.inputs.agencies.party_codes import INDEPENDENT
from writsim.names import listing, name_key, natural_order
from writsim.problems import InputError, Problems

ROUNDING = 0.11  # agencies print shares to a tenth of a point


@dataclass(frozen=True)
class Candidate:
    riding_id: str
    riding: str
    region: str
    province: str | None
    party: str
    candidate: str
    votes: int
    incumbent: int | None  # None where the file does not say
    party_name: str
    where: str  # the file and line, for messages
    stated_share: float  # the agency's own percentage, or NaN


@dataclass(frozen=True)
class Count:
    """An imported election."""

    format: str
    table: pd.DataFrame

    def standings(self) -> pd.DataFrame:
        """Each party's name, candidates, share of the vote and seats, largest first."""
        table = self.table
        won = ~table["riding_id"].duplicated() & (table["votes"] > 0)
        parties = table.assign(seats=won, share=100 * table["votes"] / table["votes"].sum())
        totals = parties.groupby("party", as_index=False).agg(
            name=("party_name", "first"),
            candidates=("votes", "size"),
            share=("share", "sum"),
            seats=("seats", "sum"),
        )
        return totals.sort_values(["seats", "share"], ascending=False, kind="stable")


def results_table(candidates: Sequence[Candidate], name: str, problems: Problems) -> pd.DataFrame:
    """The results table, by riding and then by votes, once it has passed every check."""
    problems.stop_if_any()
    if not any(entry.votes for entry in candidates):
        raise InputError(f"{name}: no candidate has any votes. Import it once votes are counted.")
    ordered = sorted(
        candidates, key=lambda c: (natural_order(c.riding_id), -c.votes, c.party, c.candidate)
    )
    races = [list(race) for _, race in groupby(ordered, lambda entry: entry.riding_id)]
    if len(races) > limits.RIDINGS:
        raise InputError(f"{name}: more than the limit of {limits.RIDINGS:,} ridings.")
    for race in races:
        _refuse_repeats(race, problems)
    problems.stop_if_any()
    doubts = {
        "no votes are counted in {}.": [race for race in races if not race[0].votes],
        "the lead is tied in {}.": [
            race for race in races if len(race) > 1 and 0 < race[0].votes == race[1].votes
        ],
        "the votes in {} do not give the file's own percentages. Rows may be missing or edited.": [
            race for race in races if _misses_its_percentages(race)
        ],
    }
    for message, found in doubts.items():
        if found:
            problems.warnings.append(
                f"{name}: {message.format(listing(r[0].riding for r in found))}"
            )
    table = pd.DataFrame(map(asdict, ordered)).drop(columns=["where", "stated_share"])
    return table.astype({"incumbent": "Int64"}).drop(
        columns=["province"] if ordered[0].province is None else []
    )


def _refuse_repeats(race: Sequence[Candidate], problems: Problems) -> None:
    seen: dict[tuple[str, str], Candidate] = {}
    for entry in race:
        if name_key(entry.riding) != name_key(race[0].riding):
            problems.add(
                entry.where,
                f"riding {entry.riding_id} is {entry.riding} here, but {race[0].riding} at "
                f"{race[0].where}. Import one election at a time.",
            )
        key = entry.party, f"{entry.candidate} {entry.votes}" if entry.party == INDEPENDENT else ""
        if (first := seen.setdefault(key, entry)) is not entry:
            problems.add(
                entry.where,
                f"{entry.party} in {entry.riding} is also at {first.where}. Keep one.",
            )


def _misses_its_percentages(race: Sequence[Candidate]) -> bool:
    total = sum(entry.votes for entry in race)
    return total > 0 and any(abs(100 * c.votes / total - c.stated_share) > ROUNDING for c in race)
