"""The last election, in terms of this config's parties, names and areas."""

from dataclasses import dataclass, replace

import numpy as np

from writsim.config.load import Job
from writsim.election import Flags, Ints, Parties, Results
from writsim.inputs.headers import find_party, party_lookup
from writsim.inputs.joins import UNKNOWN, RidingIndex, with_new_names
from writsim.inputs.results import results_from, results_table
from writsim.inputs.ridings import riding_ids
from writsim.inputs.table import Table
from writsim.names import code_key, listing, name_key, one_spelling, suggestion
from writsim.pipeline.errors import find_region

SUBREGION_COLUMNS = ("subregion", "province")


@dataclass(frozen=True)
class Baseline:
    results: Results
    index: RidingIndex
    subregions: dict[str, Ints]  # each one's ridings
    unlisted: tuple[str, ...]  # parties that it has and the config does not

    def rows_of(self, area: str) -> Ints:
        """The ridings of a subregion, or the one with this id."""
        return self.subregions.get(area, np.array([self.index.find(area)]))


def read_baseline(job: Job, file: str) -> Baseline:
    config = job.config
    table = results_table(job.reader, file, past_and_present(job))
    results = in_todays_parties(job, table)
    if table.bad_rows:
        job.problems.stop_if_any()  # nothing else can be matched to a map in doubt
    results = replace(results, ridings=with_new_names(results.ridings, config.renamed))
    if config.apportionment:
        from writsim.pipeline.projected.apportionment import apportioned

        results = apportioned(job, results)
    index = RidingIndex(results.ridings, config.renamed)
    lookup = party_lookup(past_and_present(job))
    unlisted = sorted(text for text in set(table.cells("party")) if not find_party(text, lookup))
    return Baseline(results, index, _subregions(job, table, index), tuple(unlisted))


def past_and_present(job: Job) -> dict[str, list[str]]:
    """The names of each party, and the codes that parties formerly had."""
    config = job.config
    former = (code for party in config.parties.values() for code in party.formerly)
    return {code: [] for code in former if config.party_index(code) is None} | config.party_names


def allowed_regions(job: Job, regions: tuple[str, ...]) -> Flags:
    """(region, party): all, except for a party whose `regions` are listed."""
    allowed = np.ones((len(regions), len(job.config.parties)), dtype=bool)
    for column, code in enumerate(job.config.party_axis.codes):
        if listed := job.config.parties[code].regions:
            rows = [
                find_region(job, text, regions, ("parties", code, "regions")) for text in listed
            ]
            allowed[:, column] = [row in rows for row in range(len(regions))]
    return allowed


def in_todays_parties(job: Job, table: Table) -> Results:
    """Read the former parties too, and hand their votes and candidates to their successors."""
    config, axis = job.config, job.config.party_axis
    heirs = {
        (heir, old): part
        for heir, code in enumerate(axis.codes)
        for old, part in config.parties[code].formerly.items()
    }
    gone = sorted({code_key(old) for _, old in heirs if config.party_index(old) is None})
    wider = Parties((*axis.codes, *gone), np.pad(axis.pooled, (0, len(gone))))
    results = results_from(table, wider, config.party_names)
    if not heirs:
        return results
    count = len(axis.codes)
    flow = np.eye(len(wider.codes), count)
    for (heir, old), part in heirs.items():
        source = config.party_index(old)
        source = count + gone.index(code_key(old)) if source is None else source
        keys = ("parties", axis.codes[heir], "formerly")
        if np.isnan(results.shares[:, source]).all():
            hint = suggestion(old, set(table.cells("party")))
            job.add(keys, f"{table.name} has no party {old!r}. {hint}")
        if source < count:
            flow[source, source] -= part
        flow[source, heir] += part
        if flow[source].sum() > 1 + 1e-9 or flow[source].min() < -1e-9:
            job.add(keys, f"more than all of {old}'s vote is handed on. Give fractions of it.")
    ran = ~np.isnan(results.shares) @ (flow > 0)
    shares = np.where(ran, np.nan_to_num(results.shares) @ flow, np.nan)
    # Each party's candidate is that of the forerunner that gave it most, if it took most of them.
    main = (flow == flow.max(axis=1, keepdims=True)) & (flow > 0)
    origin = (np.nan_to_num(results.shares)[..., None] * main).argmax(axis=1)
    rows, has = np.arange(len(shares))[:, None], ~np.isnan(results.shares) @ main
    successor = {code: axis.codes[flow[row].argmax()] for row, code in enumerate(wider.codes)}
    return Results(
        results.ridings,
        shares,
        np.where(has, results.candidates[rows, origin], ""),
        has & results.incumbents[rows, origin],
        np.array([successor.get(winner, winner) for winner in results.winners], dtype=object),
    )


def _subregions(job: Job, table: Table, index: RidingIndex) -> dict[str, Ints]:
    members: dict[str, set[int]] = {}
    for header, cells in table.others.items():
        if name_key(header) in SUBREGION_COLUMNS:
            spelling = one_spelling(cells)
            for riding, cell in set(zip(riding_ids(table), cells, strict=True)):
                if cell and (row := index.find(riding)) != UNKNOWN:
                    members.setdefault(spelling[cell], set()).add(row)
    for name, ridings in job.config.subregions.items():
        if unknown := [riding for riding in ridings if index.find(riding) == UNKNOWN]:
            job.add(("subregions", name), f"the baseline has no riding {listing(unknown)}.")
        members[name] = {index.find(riding) for riding in ridings} - {UNKNOWN}
    return {name: np.array(sorted(members[name]), dtype=np.intp) for name in sorted(members)}
