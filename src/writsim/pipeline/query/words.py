"""The words of a question, and the parties, regions and ridings that they name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from writsim.config.schema import Config
from writsim.election import NATIONAL, Ridings
from writsim.inputs.grid import clean
from writsim.inputs.joins import UNKNOWN, RidingIndex
from writsim.names import code_key, name_key, suggestion
from writsim.pipeline.finding import find_riding
from writsim.pipeline.full_names import region_places
from writsim.problems import InputError
from writsim.summary.events import EVERYWHERE

T = TypeVar("T")

LONGEST_NAME = 30  # in words and dashes
_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*"|“[^”]*”|«[^»]*»|`[^`]*`|['‘].*?['’](?!\w))
    |(?P<symbol>[<>=!]=|=[<>]|<>|&&|\|\||[-+*/()\[\],<>=!&|≥≤≠−–"“«`])
    |(?P<word>[^-+*/()\[\],<>=!&|≥≤≠−–"“«`\s]+)""",
    re.VERBOSE,
)
_SAME = {
    "=": "==", "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=",
    "−": "-", "–": "-", "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not",
}  # fmt: skip
_FORMS = "Events look like: A + B >= 100, A in REGION > 50, A wins RIDING, vote(A) > 40."
_KEYWORDS = ("and", "or", "not", "in", "wins")


@dataclass(frozen=True)
class Token:
    kind: str  # quoted, symbol, word or end
    key: str  # what it means as an operator or a keyword: nothing, if it is quoted
    start: int
    end: int


class Names:
    """What a forecast's parties, coalitions, regions and ridings are called."""

    def __init__(self, config: Config, ridings: Ridings) -> None:
        self.config, self.ridings = config, ridings
        self._regions = region_places(config, ridings.region_names) | {NATIONAL: EVERYWHERE}
        self._index = RidingIndex(ridings, config.renamed)
        self._codes = {code_key(code) for code in config.parties}
        self._coalitions = {
            name_key(name): tuple(
                sorted({p for p in map(config.party_index, members) if p is not None})
            )
            for name, members in config.coalitions.items()
        }

    def parties(self, text: str) -> tuple[int, ...] | None:
        party, members = self.config.party_index(text), self._coalitions.get(name_key(text))
        if party is None:
            return members
        if members not in (None, (party,)) and code_key(text) not in self._codes:
            raise InputError(f"{text!r} is both a party and a coalition. Write the parties' codes.")
        return (party,)

    def region(self, text: str) -> int | None:
        return self._regions.get(name_key(text))

    def riding(self, text: str) -> int | None:
        return None if (row := self._index.find(text)) == UNKNOWN else row


class Words:
    """A question's tokens, taken from left to right. A name is the longest run that is known."""

    def __init__(self, text: str, names: Names, notes: list[str]) -> None:
        self.text, self.names, self.notes, self.at = clean(text), names, notes, 0
        self.tokens = [
            Token(kind, "" if kind == "quoted" else _SAME.get(m[0], m[0].casefold()), *m.span())
            for m in _TOKEN.finditer(self.text)
            if (kind := m.lastgroup)
        ]
        self.tokens += [Token("end", "", len(self.text), len(self.text))] * 2

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead]

    def take(self, *keys: str) -> str | None:
        if (key := self.peek().key) not in keys:
            return None
        self.at += 1
        return key

    def expect(self, key: str) -> None:
        if not self.take(key):
            raise self.expected(repr(key))

    def expected(self, what: str) -> InputError:
        rest = self.text[self.peek().start :]
        return InputError(f"expected {what} {f'at {rest[:30]!r}' if rest else 'at the end'}.")

    def known_parties(self) -> tuple[int, ...] | None:
        """An operator after a whole name is an operator, even where a longer name includes it."""
        start, found = self.at, self._longest(self.names.parties)
        for place in range(start + 1, self.at):
            token = self.tokens[place]
            is_operator = token.kind == "symbol" or token.key in _KEYWORDS
            if is_operator and (first := self.names.parties(self._span(start, place))):
                if token.key == "-" and self.tokens[place - 1].end == token.start:
                    raise InputError(
                        "a dash could be a minus or part of a name. Put spaces around a minus, "
                        "and quotes around a name."
                    )
                self.at = place
                return first
        return found

    def parties(self) -> tuple[int, ...]:
        if (found := self.known_parties()) is None:
            config, text = self.names.config, self._unknown("a party or a number")
            hint = suggestion(text, [*config.parties, *config.coalitions])
            raise InputError(f"{text!r} is not a party or a coalition. {hint} {_FORMS}")
        return found

    def region(self) -> int:
        if (found := self._longest(self.names.region)) is None:
            text = self._unknown("a region")
            hint = suggestion(text, self.names.ridings.region_names)
            raise InputError(f"{text!r} is not a region. {hint}")
        return found

    def riding(self) -> int:
        if (found := self._longest(self.names.riding)) is None:
            if self.names.region(text := self._unknown("a name or an id", "-")) is not None:
                raise InputError(
                    f"{text!r} is a region. Count its seats: A in {text} > B in {text}."
                )
            found = find_riding(self.names.ridings, text)
            self.notes.append(f"{text!r} is taken to be {self.names.ridings.names[found]}.")
        return found

    def _longest(self, find: Callable[[str], T | None]) -> T | None:
        stop = self.at + (self.peek().kind == "quoted")
        if self.peek().kind == "word":
            run = self.tokens[self.at : self.at + LONGEST_NAME]
            inside = [token.kind == "word" or token.key in ("-", "/", "and") for token in run]
            stop += [*inside, False].index(False)
        for end in range(stop, self.at, -1):
            ends_well = self.tokens[end - 1].kind != "symbol"
            if ends_well and (found := find(self._span(self.at, end))) is not None:
                self.at = end
                return found
        return None

    def _unknown(self, what: str, *joiners: str) -> str:
        """The words up to the next operator or keyword."""
        start = self.at
        if self.peek().kind not in ("quoted", "word"):
            raise self.expected(what)
        self.at += 1
        while self.tokens[start].kind == "word" and (
            self.peek().key in joiners
            or (self.peek().kind == "word" and self.peek().key not in _KEYWORDS)
        ):
            self.at += 1
        return self._span(start, self.at)

    def _span(self, start: int, stop: int) -> str:
        text = self.text[self.tokens[start].start : self.tokens[stop - 1].end]
        return text[1:-1] if self.tokens[start].kind == "quoted" else text
