"""The odds of any event, counted on the same draws as the run's own tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writsim.config.schema import Config
from writsim.election import Block, Ints, Model
from writsim.pipeline.query.parser import parse
from writsim.pipeline.query.words import Names
from writsim.pipeline.standings import has_vote
from writsim.problems import InputError, Problems
from writsim.simulation.engine import Engine, Progress
from writsim.summary.calls import label
from writsim.summary.events import Event, happens

FEWEST_DRAWS = 400  # enough for odds to within 5 points, 19 times in 20
MOST_DRAWS = 1_000_000
MOST_RACES = 500_000_000  # ridings times draws, so that a huge map is refused as soon


@dataclass(frozen=True)
class Answer:
    expression: str
    probability: float
    simulations: int  # those in which every condition held
    label: str
    given: Sequence[str]
    drawn: int


class Questions:
    """Events and their conditions. Every fault in them is reported at once, before any draw."""

    def __init__(
        self,
        config: Config,
        model: Model,
        texts: Sequence[str],
        given: Sequence[str],
        problems: Problems,
    ) -> None:
        self._config, self._model, self._problems = config, model, problems
        self._texts, self._given = texts, given
        self._sizes = model.ridings.region_seats
        self._events: dict[str, Event] = {}
        names = Names(config, model.ridings)
        for text in (*texts, *given):
            try:
                self._events[text] = self._answerable(parse(text, names, problems.notes))
            except InputError as error:
                problems.add(_shown(text), str(error))
        problems.stop_if_any()

    def answers(self, simulations: int, progress: Progress | None = None) -> list[Answer]:
        """Where too few draws meet the conditions, the run is made longer until enough do."""
        engine, drawn = Engine(self._model), simulations
        most = min(MOST_DRAWS, MOST_RACES // len(self._model.ridings))
        kept, *counts = engine.tally({"all": self._count}, drawn, progress)["all"].tolist()
        while self._given and kept < FEWEST_DRAWS:
            # Give up early if even a generous reading of the count cannot get there.
            if drawn >= most or (2 * kept + 10) * most < FEWEST_DRAWS * drawn:
                raise InputError(
                    f"The condition held in only {kept:,} of {drawn:,} simulations, and odds need "
                    f"{FEWEST_DRAWS}. Loosen it, or raise --simulations."
                )
            drawn = min(most, math.ceil(drawn * min(10, 1.25 * FEWEST_DRAWS / max(kept, 1))))
            kept, *counts = engine.tally({"all": self._count}, drawn)["all"].tolist()
        if drawn > simulations:
            self._problems.notes.append(
                f"Too few of the {simulations:,} simulations met the condition, so {drawn:,} were "
                "drawn."
            )
        return [
            Answer(text, count / kept, kept, label(count, kept), self._given, drawn)
            for text, count in zip(self._texts, counts, strict=True)
        ]

    def _count(self, block: Block) -> Ints:
        """The draws that meet the conditions, and then how many of those have each event."""
        found = {text: happens(event, block, self._sizes) for text, event in self._events.items()}
        kept = np.ones(len(block), bool)
        for text in self._given:
            kept &= found[text] != 0
        if undefined := [text for text in found if np.isnan(found[text][kept]).any()]:
            raise InputError(
                f"{_shown(undefined[0])}: in some simulations this divides by zero, or overflows. "
                "Multiply instead: A > 2 * B."
            )
        return np.array([kept.sum(), *(found[text][kept].sum() for text in self._texts)], np.int64)

    def _answerable(self, event: Event) -> Event:
        actions = {step.action for step in event}
        if self._config.only and actions & {"house", "majority"}:
            raise InputError("a preview of some ridings has no house, and so no majority.")
        if "vote" in actions and not (has_vote(self._model) or self._model.party_list):
            raise InputError("this forecast has no vote total, which takes shares and turnout.")
        return event


def _shown(text: str) -> str:
    return repr(text if len(text) <= 80 else f"{text[:80]}…")
