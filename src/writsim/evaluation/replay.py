"""One past election, set up as of its eve, beside what happened."""

import datetime
import filecmp
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from writsim.config.errors import ErrorSettings
from writsim.config.load import Job, load
from writsim.config.past_elections import PastElection, PastElections, dotted
from writsim.election import Floats, Ridings, Votes
from writsim.evaluation.scoring import find_rows
from writsim.inputs.reader import Reader
from writsim.inputs.results import read_results
from writsim.names import name_key
from writsim.pipeline.errors import resolve_errors
from writsim.pipeline.prepare import prepare
from writsim.pipeline.projected.evidence import read_evidence
from writsim.pipeline.projected.projector import Projector, Sizes
from writsim.pipeline.setup import Estimate, Setup
from writsim.pipeline.votes.estimate import estimate_votes
from writsim.problems import InputError

FITTED_ERRORS = ("regional", "local", "region_correlation", "unpolled", "district")


class Replay:
    def __init__(self, entry: PastElection, reader: Reader, overrides: Mapping[str, Any]) -> None:
        self.job = job = _as_of_eve(load(reader.path(entry.config), overrides))
        self._source = entry, reader, overrides
        self.name, self.scored = entry.name or job.config.name, entry.scored
        config = job.config
        for key in ("odds", "list_seats", "only"):
            if getattr(config, key):
                job.add((key,), "a backtest needs shares in every riding. Use `writsim score`.")
        job.problems.stop_if_any()
        self.projector = None
        if config.baseline:
            evidence = read_evidence(job)
            self.projector = Projector(job, evidence, estimate_votes(job, evidence.source))
            self.ridings: Ridings = self.projector.ridings
        else:
            self._given = prepare(job)
            self.ridings = self._given.model.ridings
        self.results = read_results(reader, entry.results, config.party_axis, config.party_names)
        reader.problems.stop_if_any()
        _refuse_hindsight(job, reader.path(entry.results))
        rows = find_rows(self.name, self.ridings, config.renamed, self.results.ridings)
        self.actual: Floats = self.results.shares[rows]

    def setup(self, sizes: Sizes, errors: Mapping[str, Any] | None = None) -> Setup:
        """The forecast's setup with these sizes, and these `errors` keys over the config's."""
        config = self.job.config
        fitted = ErrorSettings.model_validate(self._own_part(errors or {}))
        update = {key: getattr(fitted, key) for key in fitted.model_fields_set}
        settings = config.errors.model_copy(update=update)
        job = replace(self.job, config=config.model_copy(update={"errors": settings}))
        resolved = resolve_errors(job, self.ridings)
        if self.projector is None:
            return replace(self._given, model=replace(self._given.model, errors=resolved))
        unfitted = dict.fromkeys(self.projector.evidence.predictors, 0.0)
        setup = self.projector.setup(
            unfitted | config.sizes | dict(sizes), resolved, settings.unpolled_rmse
        )
        job.problems.stop_if_any()
        if self.uses_trend and "regional" in update:  # it stands for the trend's shared error
            shared = replace(setup.model.errors, regional=resolved.regional)
            setup = replace(setup, model=replace(setup.model, errors=shared))
        return setup

    @property
    def is_early(self) -> bool:
        config = self.job.config
        return bool(config.election_date and (config.election_date - config.as_of).days > 1)

    @cached_property
    def eve(self) -> "Replay":
        """The replay to fit on. Errors are the eve's, since a forecast adds the days left."""
        if not self.is_early:
            return self
        entry, reader, overrides = self._source
        return Replay(entry, reader, {**overrides, "as_of": str(self.job.config.election_date)})

    @property
    def uses_trend(self) -> bool:
        return bool((polls := self.job.config.polls) and polls.method == "trend")

    def _own_part(self, block: Mapping[str, Any]) -> dict[str, Any]:
        """An `errors` block without the parties and regions that this election lacks."""
        names = ("default", *FITTED_ERRORS, *self.job.config.parties, *self.ridings.region_names)
        known = set(map(name_key, names))
        return {
            key: self._own_part(value) if isinstance(value, dict) else value
            for key, value in block.items()
            if name_key(key) in known
        }

    @cached_property
    def hindsight(self) -> Projector | None:
        """The projector given each region's actual vote, so that what is left is local.

        A region of one riding keeps its estimate, or nothing would be left of it to explain.
        """
        if (projector := self.projector) is None:
            return None
        ridings, votes = self.ridings, projector.estimate.votes
        actual = np.where(projector.swing.minor, np.nan, ridings.regional(self.actual))
        regional = np.where(ridings.lone_regions[:, None], votes.regional, actual)
        known = Votes(regional, votes.national)
        return Projector(self.job, projector.evidence, Estimate(known))


def replays(
    history: PastElections, reader: Reader, variant: str | None, overrides: Mapping[str, Any]
) -> list[Replay]:
    """Every election under one variant. The problems of them all are raised together."""
    found: list[Replay] = []
    problems: list[str] = []
    for entry in history.elections:
        changes = [
            entry.set,
            *(v.get(variant or "", {}) for v in (history.variants, entry.variants)),
        ]
        settings = {key: value for change in changes for key, value in dotted(change)}
        try:
            found.append(Replay(entry, reader, settings | dict(overrides)))
        except InputError as error:
            problems += error.problems
    names = [replay.name for replay in found]
    seen = [reader.path(entry.results).resolve() for entry in history.elections]
    if len(set(names)) < len(names):
        problems.append("Two elections have the same name. Give each a `name`.")
    if len(set(seen)) < len(seen):
        problems.append("Two elections have the same results, so neither could be left out.")
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return found


def warnings_of(elections: Iterable[Replay]) -> list[str]:
    return list(dict.fromkeys(text for one in elections for text in one.job.problems.warnings))


def _refuse_hindsight(job: Job, results: Path) -> None:
    """Only `candidates` may read the result being forecast, as it reads no votes."""
    read = list(job.reader.paths)
    if job.config.candidates:
        read.remove(job.reader.path(job.config.candidates))
    if copies := [path for path in read if filecmp.cmp(path, results, shallow=False)]:
        job.add((), f"{copies[0]} is the result being forecast. Give an earlier election.")
    job.problems.stop_if_any()


def _as_of_eve(job: Job) -> Job:
    config = job.config
    if config.election_date:
        eve = config.election_date - datetime.timedelta(1)
        return replace(job, config=config.model_copy(update={"as_of": min(config.as_of, eve)}))
    if config.polls and "as_of" not in config.model_fields_set:
        job.add((), "give its `election_date`, so that no later poll counts.")
    return job
