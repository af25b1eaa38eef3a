"""What a user should know before trusting a score."""

import numpy as np

from writsim.config.systems import Words
from writsim.election import NATIONAL
from writsim.evaluation.scoring.score import Score
from writsim.names import listing, name_key
from writsim.problems import Problems


def remark(found: Score, problems: Problems) -> None:
    claims, notes, total = found.claims, [], len(found.results.ridings)
    codes = np.array(claims.parties.codes, dtype=object)
    words = claims.run.config.words if claims.run else Words()
    if (count := len(found.rows)) < total:
        notes.append(f"scored on {count:,} of the {total:,} {words.ridings} in the results.")
    if found.is_rescaled:
        notes.append("its shares are taken as two-party. If they are not, add --all-party.")
    if tied := listing(found.ridings["riding"][claims.tied]):
        notes.append(f"a tied lead is settled by a fixed lot in {tied}.")
    unlisted = (found.winners == len(codes)) & ~found.ridings["correct"]
    if names := listing(found.ridings["riding"][unlisted]):
        notes.append(f"it did not list the winner in {names}, which counts as a miss.")
    if claims.has_party_vote and NATIONAL not in map(name_key, found.results.ridings.ids):
        notes.append(f"no riding_id is {NATIONAL!r}, so the party vote is the sum of the ridings.")
    if found.seats.empty:
        notes.append("list seats are not in the results. To score seat totals, add --seats FILE.")
    problems.notes += [f"{claims.name}: {note}" for note in notes]
    absent = np.isnan(found.results.shares).all(axis=0) & ~claims.parties.pooled
    if claims.probabilities is None and claims.shares is not None:
        rest = 100 - np.nansum(claims.shares, axis=1)
        if names := listing(found.ridings["riding"][rest > np.nanmax(claims.shares, axis=1)]):
            problems.warnings.append(
                f"{claims.name}: in {names}, the shares leave out more than the leader has. Check "
                "for a blank or a missing row."
            )
    if claims.run and (
        names := listing(found.ridings["riding"][found.worth != claims.ridings.seats])
    ):
        problems.warnings.append(
            f"{claims.name}: the results give other {words.seats} for {names}, and the actual "
            "totals use those. Check that the run is of the same election."
        )
    if absent.any():
        problems.warnings.append(
            f"{claims.name}: no candidate in the results is {listing(codes[absent])}. If the "
            "results use another code for it, make the two agree."
        )
    if found.actual_seats is not None:
        if not (claims.run and claims.run.model.party_list):
            problems.notes.append(f"{claims.name}: it has no list seats, so --seats is not used.")
        elif names := listing(
            party
            for party in found.seats["party"][found.seats["high"] > 0]
            if party not in found.actual_seats
        ):
            problems.warnings.append(f"{claims.name}: --seats has no row for {names}, taken as 0.")
