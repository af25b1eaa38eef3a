"""The config's anchors: past results that the trend passes through."""

import numpy as np

from writsim.config.document import Keys
from writsim.config.load import Job
from writsim.config.trend import TrendSettings
from writsim.election import Floats, Geography
from writsim.inputs.results import read_results
from writsim.names import listing, name_key
from writsim.polls.trend.assumptions import Anchor


def resolve_anchors(job: Job, settings: TrendSettings, geography: Geography) -> tuple[Anchor, ...]:
    """Those between `since` and the as-of date, oldest first."""
    config, anchors = job.config, []
    for number, anchor in enumerate(settings.anchors):
        keys: Keys = ("polls", "trend", "anchors", number)
        if any(earlier.date == anchor.date for earlier in settings.anchors[:number]):
            job.add(keys, f"two anchors are dated {anchor.date}. Keep one.")
        shares = np.full((len(geography.regions) + 1, len(config.parties)), np.nan)
        for party, share in anchor.shares.items():
            if (column := job.party(party, (*keys, "shares", party))) is not None:
                shares[-1, column] = share
        too_late = anchor.date > config.as_of or anchor.date == config.election_date
        if too_late or anchor.date < (settings.since or anchor.date):
            why = "was not yet known" if too_late else "is older than `since`"
            job.problems.notes.append(f"The result of {anchor.date} {why}, so it is no anchor.")
            continue
        if anchor.results:
            with job.problems.carry_on():
                shares = _from_results(job, anchor.results, geography)
        anchors.append(Anchor(np.datetime64(anchor.date), shares))
    return tuple(sorted(anchors, key=lambda anchor: anchor.date))


def last_result(geography: Geography, anchors: tuple[Anchor, ...]) -> Floats:
    """(area, party) the baseline's shares, or else the newest anchor's. NaN where unknown."""
    if geography.last is not None:
        return np.vstack([geography.last, geography.weights @ geography.last])
    if anchors:
        return anchors[-1].shares
    return np.full((len(geography.regions) + 1, geography.runs.shape[1]), np.nan)


def _from_results(job: Job, name: str, geography: Geography) -> Floats:
    config, before = job.config, len(job.problems.errors)
    results = read_results(job.reader, name, config.party_axis, config.party_names)
    if len(job.problems.errors) > before:
        job.problems.stop_if_any()
    ridings = results.ridings
    shares = np.full((len(geography.regions) + 1, len(config.parties)), np.nan)
    if len(geography.regions) == 1:
        shares[-1] = ridings.national(results.shares)
    else:
        theirs = {name_key(region): at for at, region in enumerate(ridings.region_names)}
        ours = [name_key(region) for region in geography.regions]
        if theirs.keys() == set(ours):
            shares[:-1] = ridings.regional(results.shares)[[theirs[region] for region in ours]]
        else:
            job.problems.add(
                name,
                f"its regions ({listing(ridings.region_names)}) are not the baseline's "
                f"({listing(geography.regions)}). Make them agree, or anchor on national `shares`.",
            )
    # A party that did not stand says nothing of the support that it had.
    return np.where(shares > 0, shares, np.nan)
