"""When two spellings are one name, and what the user probably meant."""

import difflib
import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile(r"[\s_.,:;/()'’‘`´\"*\-\u2010-\u2015\u2212]+")


@lru_cache(maxsize=1 << 17)
def code_key(text: str) -> str:
    """A code or identifier without its letter case and padding. `1-11` and `11-1` stay apart."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=1 << 17)
def name_key(text: str) -> str:
    """A name without case, accents, ligatures, dashes or spaces, however they were typed."""
    plain = text.casefold()
    if not plain.isascii():
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", plain.translate(_LIGATURES)))
    return _PUNCTUATION.sub("", plain) or plain.strip()


def natural_order(identifier: str) -> tuple[str, str]:
    """A sort key that puts riding 2 before riding 10."""
    key = code_key(identifier)
    if key.isdecimal():
        return key.zfill(20), key
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), key), key


def one_spelling(texts: Iterable[str], preferred: Iterable[str] = ()) -> dict[str, str]:
    """Map each text to one spelling of its name, which never depends on the order of the rows."""
    counts = Counter(texts)
    ranked = sorted(counts, key=lambda text: (text.islower(), -counts[text], text))
    chosen: dict[str, str] = {}
    for text in (*preferred, *ranked):
        chosen.setdefault(name_key(text), text)
    return {text: chosen[name_key(text)] for text in counts}


def identity(*parts: object) -> int:
    """A 64-bit hash that is the same on every machine and in every run."""
    text = "\x1f".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def suggestion(text: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them when none is near."""
    names = {name.casefold(): name for name in known}
    if near := difflib.get_close_matches(text.casefold()[:100], list(names)[:2000], n=1):
        return f"Did you mean {names[near[0]]!r}?"
    return f"Use one of: {listing(names.values(), most=25)}." if names else ""


def listing(names: Iterable[object], most: int = 8) -> str:
    """Names joined with commas, and a count of the rest."""
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
