"""Fit the trend: polls in; the vote, its path, house effects and convergence figures out."""

from dataclasses import dataclass, replace

import numpy as np

from writsim.election import Days, Flags, Floats, Geography, Ints, Polls, Votes
from writsim.polls.trend.assumptions import Assumptions
from writsim.polls.trend.design import Design, design_for
from writsim.polls.trend.forecast import forecast
from writsim.polls.trend.learning import Learned, learn
from writsim.polls.trend.posterior import Posterior
from writsim.polls.trend.readings import Reading, independent_readings, mean_reported
from writsim.polls.trend.scaling import scaling_for
from writsim.polls.trend.slopes import slopes_at
from writsim.polls.trend.variances import Family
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
    readings = independent_readings(
        polls, geography, assumptions.default_sample, assumptions.tracker_days
    )
    if not readings:
        raise InputError("polls: no poll reports a party where it runs, so there is no trend.")
    measured = ~np.isnan(mean_reported(np.array([reading.shares for reading in readings])))
    readings, geography, assumptions = _only(measured, readings, geography, assumptions)
    regions, parties = geography.runs.shape
    _refuse_too_large(readings, regions, parties, assumptions)
    correlation = np.where(np.eye(regions), 1.0, correlation)

    scaling = scaling_for(readings, geography)
    design = design_for(readings, scaling, geography.weights, assumptions)
    family = Family(assumptions, parties, geography.weights, correlation, design.days[0])
    learned = learn(design.coarsened(_learning_dates(design)), family)
    posterior = Posterior(design, family.at(learned.mode, design), learned.trust)
    slopes = slopes_at(learned.mode, family, posterior)
    path = forecast(posterior, slopes.path @ learned.root, learned, family, scaling)

    def widen(values: Floats, fill: float = np.nan) -> Floats:
        """Put back the parties that nothing measures, on the last axis."""
        wide = np.full((*values.shape[:-1], len(measured)), fill)
        wide[..., measured] = values
        return wide

    mean = np.clip(path.mean, 0, 100)
    mean *= 100 / np.maximum(mean.sum(axis=2, keepdims=True), 100)
    mean[:, -1] = geography.weights @ mean[:, :-1]
    first_seen = design.days[design.dates[design.reported.argmax(axis=0)]]
    unseen = (path.days[:, None] < first_seen)[:, None, :]
    departures = (path.draws - path.mean[-1, :, :, None])[:-1]
    national = scaling.shared[-1]
    doubt = (slopes.effects @ learned.root).reshape(len(design.methods), parties, -1)
    effects_covariance = national @ (posterior.house_covariances + doubt @ doubt.mT) @ national.T
    daily_step = scaling.loadings[-1] @ posterior.variances.step @ scaling.loadings[-1].T
    samples, trust = _by_poll_row(len(polls), readings, design, learned)
    return Trend(
        votes=Votes(widen(mean[-1, :-1]), widen(mean[-1, -1]), widen(departures.mT, 0.0).mT),
        days=path.days.astype(int).astype("M8[D]"),
        mean=widen(np.where(unseen, np.nan, mean)),
        sd=widen(np.where(unseen, np.nan, np.sqrt(path.variance))),
        methods=design.methods,
        effects=widen(posterior.effects @ national.T),
        effects_sd=widen(np.sqrt(np.abs(np.einsum("hpp->hp", effects_covariance)))),
        poll_counts=_poll_counts(readings, design),
        samples=samples,
        trust=trust,
        sizes=_size_ranges(family, learned),
        daily_step=widen(widen(daily_step).T),
        learned=learned,
    )


def _only(
    parties: Flags, readings: list[Reading], geography: Geography, assumptions: Assumptions
) -> tuple[list[Reading], Geography, Assumptions]:
    """The same inputs for some of the parties."""
    if parties.all():
        return readings, geography, assumptions
    last = None if geography.last is None else geography.last[:, parties]
    anchors = [replace(one, shares=one.shares[:, parties]) for one in assumptions.anchors]
    priors = [replace(one, party=int(parties[: one.party].sum())) for one in assumptions.priors]
    if not all(parties[prior.party] for prior in assumptions.priors):
        raise InputError("polls.trend.priors: no poll reports that party. Remove its prior.")
    return (
        [
            replace(one, shares=one.shares[parties], national=one.national[parties])
            for one in readings
        ],
        replace(geography, last=last, runs=geography.runs[:, parties]),
        replace(assumptions, anchors=tuple(anchors), priors=tuple(priors)),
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
