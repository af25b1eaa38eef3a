"""Fit the trend: polls in; the vote, its path, house effects and convergence figures out."""

from dataclasses import dataclass, replace

import numpy as np

from writsim.election import Days, Flags, Floats, Geography, Ints, Polls, Votes
from writsim.polls.trend.assumptions import Assumptions
from writsim.polls.trend.design import Design, design_for
from writsim.polls.trend.forecast import forecast
from writsim.polls.trend.learning import Learned, learn
from writsim.polls.trend.path import projected
from writsim.polls.trend.posterior import Posterior
from writsim.polls.trend.readings import Reading, independent_readings, running_shares
from writsim.polls.trend.scaling import scaling_for
from writsim.polls.trend.slopes import slopes_at
from writsim.polls.trend.variances import Family
from writsim.polls.trend.walkers import Walkers
from writsim.problems import InputError

MOST_CELLS = 100_000_000  # in the solver's arrays: under 2 GB at their peak
# The variances are learned on merged dates where one pass would take more multiplications.
LEARNING_WORK = 1e9
FEWEST_LEARNING_DATES = 16


@dataclass(frozen=True)
class Trend:
    """Areas are the regions, then the nation. NaN marks a party that no poll had yet reported."""

    votes: Votes  # on the last of `days`
    days: Days
    mean: Floats  # (day, area, party)
    sd: Floats  # (day, area, party)
    methods: tuple[tuple[str, int], ...]  # (house,) a firm, and how often it has changed method
    effects: Floats  # (house, party) in national points
    effects_sd: Floats  # (house, party)
    poll_counts: Ints  # (house,)
    samples: Floats  # (poll row,) the interviews that it is counted as
    trust: Floats  # (poll row,) under 1 for a wild poll; NaN for one that newer waves cover
    sizes: dict[str, tuple[float, float, float]]  # the learned ones: estimate and 95% range
    daily_step: Floats  # (party, party) covariance of an ordinary day's national change
    learned: Learned

    @property
    def wild(self) -> Flags:
        return self.trust < 0.5


def fit_trend(
    polls: Polls, geography: Geography, correlation: Floats | float, assumptions: Assumptions
) -> Trend:
    """`correlation` is between regions' moves: one number, or (region, region)."""
    walkers = Walkers.of(running_shares(polls, geography), assumptions.pooled)
    if not walkers.measured.any():
        raise InputError("polls: no poll reports a party where it runs, so there is no trend.")
    if not all(walkers.measured[prior.party] for prior in assumptions.priors):
        raise InputError("polls.trend.priors: a party that no poll reports has a prior. Remove it.")
    polls, narrow, anchors = walkers.narrow(polls, geography, assumptions.anchors)
    assumptions = replace(assumptions, anchors=anchors)
    regions, parties = narrow.runs.shape
    readings = independent_readings(
        polls, narrow, assumptions.default_sample, assumptions.tracker_days
    )
    _refuse_too_large(readings, regions, parties, assumptions)

    scaling = scaling_for(readings, narrow)
    design = design_for(readings, scaling, narrow.weights, assumptions)
    correlation = np.where(np.eye(regions), 1.0, correlation)
    family = Family(assumptions, parties, narrow.weights, correlation, design.days[0])
    learned = learn(design.coarsened(_learning_dates(design)), family)
    posterior = Posterior(design, family.at(learned.mode, design), learned.trust)
    slopes = slopes_at(learned.mode, family, posterior)
    outputs = walkers.widen(scaling, geography)
    path = forecast(posterior, slopes.path @ learned.root, learned, family, outputs)

    first_seen = np.where(walkers.measured, design.days[0], np.inf)
    first_seen[walkers.walking] = design.days[design.dates[design.reported.argmax(axis=0)]]
    unseen = (path.days[:, None] < first_seen)[:, None, :]
    mean = np.where(unseen, np.nan, np.clip(path.mean, 0, 100))
    mean *= 100 / np.maximum(np.nansum(mean, axis=2, keepdims=True), 100)
    mean[:, -1] = geography.weights @ mean[:, :-1]
    national = np.where(walkers.measured[:, None], outputs.shared[-1], np.nan)
    doubt = (slopes.effects @ learned.root).reshape(len(design.methods), parties, -1)
    effects_variance = projected(national, posterior.house_covariances + doubt @ doubt.mT)
    samples, trust = _by_poll_row(len(polls), readings, design, learned)
    return Trend(
        votes=Votes(mean[-1, :-1], mean[-1, -1], path.departures[:-1]),
        days=path.days.astype(int).astype("M8[D]"),
        mean=mean,
        sd=np.where(unseen, np.nan, np.sqrt(path.variance)),
        methods=design.methods,
        effects=posterior.effects @ national.T,
        effects_sd=np.sqrt(np.abs(effects_variance)),
        poll_counts=_poll_counts(readings, design),
        samples=samples,
        trust=trust,
        sizes=_size_ranges(family, learned),
        daily_step=outputs.loadings[-1] @ posterior.variances.step @ outputs.loadings[-1].T,
        learned=learned,
    )


def _refuse_too_large(
    readings: list[Reading], regions: int, parties: int, assumptions: Assumptions
) -> None:
    days = {reading.day for reading in readings}
    firms = len({reading.pollster for reading in readings})
    first = min([np.datetime64(min(days), "D"), *(anchor.date for anchor in assumptions.anchors)])
    span = int((assumptions.target - first) / np.timedelta64(1, "D"))
    states, effects, free = regions * parties, firms * parties, parties * (parties + 3) // 2
    priors = sum(len(prior.areas) for prior in assumptions.priors)
    cells = (
        len(days) * states * (4 * states + effects + 2 * free)
        + len(readings) * parties * (2 * states + 2 * free)
        + states * (2 * free + 100) * states
        + span * (states + parties) * (8 + 2 * priors)
        + 2 * effects**2
    )
    if cells > MOST_CELLS:
        raise InputError(
            f"polls: a trend over {span:,} days, {len(days):,} poll dates, {regions:,} regions, "
            f"{parties:,} parties and {firms:,} firms needs over 2 GB. Leave out older polls "
            "(polls.trend.since), use fewer regions or parties, or use `method: average`."
        )


def _learning_dates(design: Design) -> int:
    _, parties, states = design.on_state.shape
    work = states * (states + parties * len(design.methods)) ** 2
    return max(FEWEST_LEARNING_DATES, int(LEARNING_WORK / work))


def _by_poll_row(count: int, readings: list[Reading], design: Design, learned: Learned) -> Floats:
    """(2, poll row) each row's sample and trust."""
    figures = np.full((2, count), np.nan)
    for at, *row in zip(design.readings, design.samples, learned.trust, strict=True):
        for source in readings[at].rows if at >= 0 else ():
            figures[:, source] = row
    return figures


def _poll_counts(readings: list[Reading], design: Design) -> Ints:
    rows = zip(design.houses, design.readings, strict=True)
    polls = {(house, readings[at].start, readings[at].end) for house, at in rows if at >= 0}
    return np.bincount([house for house, _, _ in polls])


def _size_ranges(family: Family, learned: Learned) -> dict[str, tuple[float, float, float]]:
    margins = 1.96 * np.linalg.norm(learned.root, axis=1)
    middle, low, high = (family.sizes(learned.mode + sign * margins) for sign in (0, -1, 1))
    return {name: (middle[name], low[name], high[name]) for name in family.learned}
