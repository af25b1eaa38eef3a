"""From a question's text to an event. Each rule of the grammar is a method, loosest first."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from writsim.pipeline.query.words import Names, Words
from writsim.problems import InputError
from writsim.summary.events import COMPARISONS, REGIONAL, Event, Step

LONGEST = 5000  # letters
DEEPEST = 30  # brackets inside brackets
FUNCTIONS = ("seats", "wins", "vote", "majority", "minority", "most_seats", "max", "min")
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?|\.[0-9]+")


@dataclass(frozen=True)
class Term:
    steps: tuple[Step, ...]
    is_event: bool = False  # or else a number. In a sum, an event counts as 1 or 0


def parse(text: str, names: Names, notes: list[str]) -> Event:
    if len(text) > LONGEST:
        raise InputError(f"longer than the limit of {LONGEST:,} letters.")
    words = Words(text, names, notes)
    term = _Parser(words).either()
    if words.peek().kind != "end":
        raise words.expected("a comparison, `and`, `or` or the end")
    return _event(term).steps


class _Parser:
    def __init__(self, words: Words) -> None:
        self.words, self.depth = words, 0
        self.whole_house = False  # this comparison has named seats with no region

    def either(self) -> Term:
        self.depth += 1
        if self.depth > DEEPEST + 1:
            raise InputError(f"brackets go deeper than the limit of {DEEPEST}.")
        outer, term = self.whole_house, self.chain(self.both, "or")
        self.depth, self.whole_house = self.depth - 1, outer
        return term

    def both(self) -> Term:
        return self.chain(self.negation, "and")

    def negation(self) -> Term:
        words, nots = self.words, 0
        while not self.is_party_named_not() and words.take("not"):
            nots += 1
        term = self.comparison()
        return Term(_event(term).steps + (Step("not"),) * nots, True) if nots else term

    def comparison(self) -> Term:
        """`150 <= LPC < 172` is two comparisons, which must both hold."""
        self.whole_house = False
        left, whole = self.total(), None
        while sign := self.words.take(*COMPARISONS):
            if whole and any(step.action in COMPARISONS for step in left.steps):
                raise InputError("a comparison is in the middle of a chain. Join them with `and`.")
            right = self.total()
            link = _joined(left, right, sign)
            left, whole = right, _joined(whole, link, "and") if whole else link
        return whole or left

    def total(self) -> Term:
        return self.chain(self.product, "+", "-")

    def product(self) -> Term:
        return self.chain(self.placed, "*", "/")

    def placed(self) -> Term:
        words = self.words
        negative, term = words.take("-"), self.atom()
        if words.take("["):
            term = _in_region(term, words.region())
            words.expect("]")
        elif words.take("in"):
            if self.whole_house:
                raise InputError(
                    "it is unclear how much `in` covers. Write (A + B) in R or (A > B) in R for "
                    "both parties, or B[R] for one."
                )
            term = _in_region(term, words.region())
        self.whole_house |= any(map(_is_unplaced, term.steps))
        return _joined(_number(0), term, "-") if negative else term

    def atom(self) -> Term:
        words, token = self.words, self.words.peek()
        if words.take("("):
            term = self.either()
            words.expect(")")
            return term
        if token.key in FUNCTIONS and words.peek(1).key == "(":
            words.at += 2
            term = self.function(token.key)
            words.expect(")")
            return term
        if _NUMBER.fullmatch(token.key):
            words.at += 1
            return _number(float(token.key))
        parties = words.known_parties()
        if parties is None and (word := words.take("house", "majority", "tie")):
            return Term((Step(word),), word == "tie")
        parties = parties or words.parties()
        if words.take("wins"):
            return Term((Step("wins", parties, words.riding()),), True)
        return Term((Step("seats", parties),))

    def function(self, name: str) -> Term:
        words = self.words
        if name in ("max", "min"):
            term = self.either()
            while words.take(","):
                term = _joined(term, self.either(), name)
            return term
        parties = words.parties()
        while words.take("+"):
            parties = tuple({*parties, *words.parties()})
        if name == "wins":
            words.expect(",")
            return Term((Step("wins", parties, words.riding()),), True)
        seats, most = Term((Step("seats", parties),)), Term((Step("most_seats", parties),), True)
        needed = Term((Step("majority"),))
        term = {
            "seats": seats,
            "vote": Term((Step("vote", parties),)),
            "most_seats": most,
            "majority": _joined(seats, needed, ">="),
            "minority": _joined(most, _joined(seats, needed, "<"), "and"),
        }[name]
        return _in_region(term, words.region()) if words.take(",") else term

    def chain(self, part: Callable[[], Term], *operators: str) -> Term:
        term = part()
        while operator := self.words.take(*operators):
            term = _joined(term, part(), operator)
        return term

    def is_party_named_not(self) -> bool:
        words = self.words
        return (
            words.peek().key == "not"
            and words.names.parties("not") is not None
            and words.peek(1).key in (*COMPARISONS, "+", "-", "*", "/", "[", "in", "wins")
        )


def _number(value: float) -> Term:
    return Term((Step("number", number=value),))


def _event(term: Term) -> Term:
    if not term.is_event:
        raise InputError("a number stands where a yes or a no is needed. Compare it: A >= 100.")
    return term


def _joined(left: Term, right: Term, action: str) -> Term:
    if logical := action in ("and", "or"):
        left, right = _event(left), _event(right)
    return Term((*left.steps, *right.steps, Step(action)), logical or action in COMPARISONS)


def _is_unplaced(step: Step) -> bool:
    return step.action in REGIONAL and step.place is None


def _in_region(term: Term, region: int) -> Term:
    if not any(map(_is_unplaced, term.steps)) or any(s.action == "vote" for s in term.steps):
        raise InputError("a region goes straight after a party's seats, as in A in R >= 60.")
    steps = (replace(step, place=region) if _is_unplaced(step) else step for step in term.steps)
    return replace(term, steps=tuple(steps))
