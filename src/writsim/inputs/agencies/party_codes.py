"""Short codes for parties. No code ever stands for two of them."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count

from writsim.names import name_key

INDEPENDENT, OTHERS = "IND", "OTH"
_SMALL_WORDS = frozenset({"and", "d", "de", "des", "du", "et", "l", "la", "le", "of", "the"})


def unique_codes(wanted: Mapping[str, str], reserved: Iterable[str]) -> dict[str, str]:
    """Each party's wanted code, numbered from 2 where that is reserved or already given."""
    taken = {*reserved, INDEPENDENT, OTHERS}
    numbers = {code: count(2) for code in wanted.values()}
    codes = {}
    for party in sorted(wanted):
        stem = wanted[party]
        choices = chain([stem], (f"{stem}{number}" for number in numbers[stem]))
        codes[party] = next(code for code in choices if code not in taken)
        taken.add(codes[party])
    return codes


def initials(name: str) -> str:
    """`Work Less Party` is WLP, and a name of one word gives its first four letters."""
    words = [name_key(word) for word in re.findall(r"[^\W_]+", name)]
    words = [word for word in words if word not in _SMALL_WORDS]
    return ("".join(word[0] for word in words) if len(words) > 1 else "".join(words))[
        :4
    ].upper() or "P"
