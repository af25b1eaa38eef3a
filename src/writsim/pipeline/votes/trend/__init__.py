"""`polls: {method: trend}`: from the config and its polls to the vote, its draws and its tables."""

from dataclasses import astuple

import numpy as np
import pandas as pd

from writsim.config.load import Job
from writsim.config.polls import PollSettings
from writsim.election import Geography, Polls
from writsim.names import listing, name_key, one_spelling, suggestion
from writsim.pipeline.errors import region_correlation
from writsim.pipeline.setup import Estimate
from writsim.pipeline.votes.polling import Polling, select
from writsim.pipeline.votes.trend.anchors import last_result, resolve_anchors
from writsim.pipeline.votes.trend.priors import resolve_priors
from writsim.pipeline.votes.trend.tables import TrendTables
from writsim.polls.blanks import with_room
from writsim.polls.trend.assumptions import Assumptions
from writsim.polls.trend.model import Trend, fit_trend
from writsim.polls.trend.variances import SIZES

# Measured by benchmarks/trend_accuracy.py: in a baseline's regions, and in a national vote alone.
REGIONAL_SHARED_ERROR, NATIONAL_SHARED_ERROR = 2.6, 1.4
KEYS = ("polls", "trend")


def estimate(job: Job, source: Polling) -> Estimate:
    config, settings, geography = job.config, source.settings, source.context.geography
    trend = settings.trend
    anchors = resolve_anchors(job, trend, geography)
    last = last_result(geography, anchors)
    priors, coefficients = resolve_priors(job, trend.priors, geography, last)
    polls = _all_polls(job, source)
    if (shared_error := trend.shared_error) is None:
        shared_error = _default_shared_error(polls, geography)
    assumptions = Assumptions(
        as_of=np.datetime64(config.as_of),
        election_date=np.datetime64(config.election_date) if config.election_date else None,
        campaign_start=np.datetime64(settings.campaign_start) if settings.campaign_start else None,
        step=trend.step,
        house_effect=trend.house_effect,
        design_effect=trend.design_effect,
        poll_error=trend.poll_error,
        default_sample=settings.default_sample,
        tracker_days=trend.tracker_days,
        robust=trend.robust,
        method_changes=_method_changes(job, settings, polls),
        anchors=anchors,
        priors=priors,
        shared_error=shared_error,
        pooled=tuple(np.flatnonzero(config.party_axis.pooled).tolist()),
        draws=trend.draws,
        seed=config.seed,
    )
    correlation = region_correlation(job, geography.regions)
    job.problems.stop_if_any()

    fit = fit_trend(with_room(polls, config.party_axis.pooled), geography, correlation, assumptions)
    _report(job, fit, polls)
    make = TrendTables(fit, config, geography)
    tables = {
        "trend": make.path(),
        "trend_polls": make.polls(polls),
        "house_effects": make.house_effects(assumptions.method_changes),
        "convergence": make.convergence(shared_error),
    }
    if priors:
        tables["trend_priors"] = make.priors(priors)
    if coefficients:
        tables["trend_regression"] = pd.concat(coefficients, ignore_index=True).round(6)
    return Estimate(fit.votes, tables, shared_rmse=np.array(shared_error), bands=make.bands())


def _default_shared_error(polls: Polls, geography: Geography) -> float:
    """The measured error, and the part of a typical house effect that few firms leave in."""
    measured = NATIONAL_SHARED_ERROR if geography.last is None else REGIONAL_SHARED_ERROR
    firms = max(len(set(polls.pollsters)), 1)
    return round(float(np.hypot(measured, SIZES["house_effect"][0] / firms**0.5)), 1)


def _all_polls(job: Job, source: Polling) -> Polls:
    """The config's polls and those that led up to its anchors, with one spelling of each firm."""
    settings, files = source.settings.trend, [source.regional()]
    for anchor in sorted(settings.anchors, key=lambda anchor: anchor.date):
        if anchor.polls and anchor.date <= job.config.as_of:
            with job.problems.carry_on():
                earlier = Polling.read(job, source.context, anchor.polls, anchor.date)
                job.problems.stop_if_any()
                files.append(earlier.regional())
    firms, *columns = (np.concatenate(column) for column in zip(*map(astuple, files), strict=True))
    spelling = one_spelling(firms, preferred=files[0].pollsters)
    polls = Polls(np.array([spelling[firm] for firm in firms], dtype=object), *columns)
    if settings.since is None:
        return polls
    recent = polls.ends >= np.datetime64(settings.since)
    if not recent.any():
        job.add((*KEYS, "since"), f"no poll ends on or after {settings.since}. Move it back.")
    return select(polls, recent)


def _method_changes(
    job: Job, settings: PollSettings, polls: Polls
) -> dict[str, tuple[np.datetime64, ...]]:
    firms = {name_key(firm): firm for firm in set(polls.pollsters)}
    changes: dict[str, tuple[np.datetime64, ...]] = {}
    for name, dates in settings.trend.method_changes.items():
        if firm := firms.get(name_key(name)):
            changes[firm] = tuple(np.datetime64(date) for date in sorted(set(dates)))
        else:  # a warning, since an earlier as-of date may simply predate the firm
            job.problems.warnings.append(
                f"{job.document.where(*KEYS, 'method_changes', name)}: no poll by "
                f"{name!r} is in the trend. {suggestion(name, sorted(firms.values()))}"
            )
    return changes


def _report(job: Job, fit: Trend, polls: Polls) -> None:
    if not fit.learned.converged:
        job.problems.warnings.append(
            f"The trend did not converge in {fit.learned.iterations} iterations, so its ranges may "
            "be wrong. Look for mistyped polls, or fix `step`, `house_effect` or `design_effect` "
            "under polls.trend."
        )
    if "regional" in job.config.errors.model_fields_set:
        job.problems.notes.append(
            "The trend does not use errors.regional: its own draws and polls.trend.shared_error "
            "take that place."
        )
    if covered := int(np.isnan(fit.trust).sum()):
        job.problems.notes.append(
            f"Poll rows left out because a tracker's newer waves overlap them: {covered:,}."
        )
    wild = fit.wild
    if names := sorted({*zip(polls.ends[wild], polls.pollsters[wild], strict=True)}, reverse=True):
        job.problems.notes.append(
            "The trend discounts figures far from all other polls, in: "
            f"{listing((f'{firm} ({day})' for day, firm in names), most=4)}. See trend_polls.csv."
        )
