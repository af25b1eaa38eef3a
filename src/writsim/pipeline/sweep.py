"""The seats-votes curve: one set of draws, replayed as points move from one party to another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from writsim.config.load import Job
from writsim.election import NATIONAL, Floats, Model
from writsim.inputs.cells import number
from writsim.pipeline.forecast import run
from writsim.pipeline.second_look import prepare_despite_faults
from writsim.pipeline.setup import Setup
from writsim.pipeline.shifts import shift_points, shifted_model
from writsim.pipeline.standings import has_vote, standings
from writsim.problems import InputError, Problems
from writsim.simulation.engine import Engine, Progress

MOST_STEPS = 500  # on each side of the forecast
FURTHEST = 64.0  # points: past this, one of the two parties has no vote left anywhere it matters
PRECISION = 0.005  # points moved; the lead is twice as coarse
ALMOST_EVEN = 0.5 - 1e-10  # so that exactly half of the draws is enough
GOALS = ("most_seats", "majority")
SEARCHES = 2 * len(GOALS)


@dataclass(frozen=True)
class Contest:
    """Two parties, and the line along which votes move from `rival` to `party`."""

    job: Job
    model: Model
    party: str
    rival: str
    region: str
    direction: Floats  # (region, party) points for a shift of one

    @property
    def names(self) -> dict[str, str]:
        return {"party": self.party, "rival": self.rival, "region": self.region}

    def at(self, shift: float) -> Model:
        return shifted_model(self.model, self.direction * shift)

    def lead(self, model: Model) -> float:
        """The party's lead over its rival in the whole vote."""
        vote, codes = model.vote, model.parties.codes
        return float(vote[codes.index(self.party)] - vote[codes.index(self.rival)])


def find_contest(job: Job, party: str | None, rival: str | None, region: str | None) -> Contest:
    """A party that is not named is the one with most seats, or else most votes, of those left."""
    config, problems, setup = job.config, job.problems, prepare_despite_faults(job)
    model = setup.model if setup else None
    codes, where = config.party_axis.codes, region or NATIONAL
    for text in (party, rival):
        shift_points(job, model, {where: {text: 1} if text else {}}, partial(problems.add, "sweep"))
    problems.stop_if_any()
    assert model is not None
    named = [config.party_index(text) if text else None for text in (party, rival)]
    ranked = np.lexsort((-model.vote, -Engine(model).projection.seats)).tolist()
    left = [at for at in ranked if not model.parties.pooled[at] and at not in named]
    if len(left) < named.count(None) or named[0] == named[1] is not None:
        raise InputError("sweep: votes move between two parties. Give --party and --against.")
    first, second = (codes[left.pop(0) if at is None else at] for at in named)
    direction = shift_points(job, model, {where: {first: 1, second: -1}}, problems.errors.append)
    if not has_vote(model):
        problems.notes.append("There is no turnout, so each riding counts the same in the lead.")
    return Contest(job, model, first, second, where, direction)


def shifts_within(reach_text: str, step_text: str | None) -> list[float]:
    """Every multiple of the step that is within reach of zero."""
    reach = number(reach_text.strip()) or 0
    step = min(1, reach) if step_text is None else number(step_text.strip()) or 0
    problems = Problems()
    for option, text, points in (("--range", reach_text, reach), ("--step", step_text, step)):
        if text is not None and not 0.001 <= points <= 100:
            problems.add(option, f"{text!r} should be a number of points, from 0.001 to 100.")
    problems.stop_if_any()
    if not 1 <= (steps := int(reach / step + 1e-9)) <= MOST_STEPS:
        raise InputError(f"--step: it should fit into --range from 1 to {MOST_STEPS} times.")
    return [round(count * step, 9) for count in range(-steps, steps + 1)]


def curve(contest: Contest, shifts: list[float], progress: Progress) -> pd.DataFrame:
    """`shift` and `lead`, then each party's standing."""
    rows = []
    for shift in shifts:
        rows.append(_standings_at(contest, shift))
        progress(1)
    return pd.concat(rows, ignore_index=True)


def even_odds(contest: Contest, curve: pd.DataFrame, progress: Progress) -> pd.DataFrame:
    """The lead over the other that gives each party even odds of each goal; blank if none does."""
    # Each search starts from the shifts that the curve, or an earlier search, has already run.
    known = {rows["shift"].iloc[0]: rows.set_index("party") for _, rows in curve.groupby("shift")}

    def needed(code: str, sign: int, goal: str) -> tuple[float, float]:
        def surplus(gain: float) -> float:
            if (shift := sign * gain) not in known:
                known[shift] = _standings_at(contest, shift).set_index("party")
            return float(known[shift][goal][code]) - ALMOST_EVEN

        gain = _crossing(surplus, sorted(sign * shift for shift in known))
        progress(1)
        if gain is None:
            return np.nan, np.nan
        return round(sign * contest.lead(contest.at(sign * gain)), 2), round(gain, 2)

    now = contest.lead(contest.model)
    sides = (contest.party, contest.rival, 1), (contest.rival, contest.party, -1)
    rows = [
        (code, other, goal, *needed(code, sign, goal), round(sign * now, 2))
        for code, other, sign in sides
        for goal in GOALS
        if curve[goal].notna().all()  # a by-election has no house to win
    ]
    return pd.DataFrame(rows, columns=["party", "rival", "outcome", "lead", "shift", "lead_now"])


def _standings_at(contest: Contest, shift: float) -> pd.DataFrame:
    model = contest.at(shift)
    table = standings(run(contest.job, Setup(model), details=False))
    table.insert(0, "shift", shift)
    table.insert(1, "lead", round(contest.lead(model), 3))
    return table


def _crossing(surplus: Callable[[float], float], tried: list[float]) -> float | None:
    """Where a rising function passes zero, if it does, looking past `tried` if need be."""
    while surplus(tried[0]) > 0 and tried[0] > -FURTHEST:
        tried.insert(0, max(2 * tried[0] - 1, -FURTHEST))
    while surplus(tried[-1]) < 0 and tried[-1] < FURTHEST:
        tried.append(min(2 * tried[-1] + 1, FURTHEST))
    for low, high in pairwise(tried):
        if surplus(low) < 0 < surplus(high):
            return float(brentq(surplus, low, high, xtol=PRECISION))
    return None
