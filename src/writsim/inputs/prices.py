"""A bookmaker's price, as the probability that it implies: 1 / (fractional odds + 1)."""

import re

from writsim.inputs import cells

_EVENS = ("evens", "even", "evs", "evns", "ev", "even money")
_AMOUNT = r"([0-9]{1,7}(?:\.[0-9]{1,6})?)"
_FRACTIONAL = re.compile(rf"{_AMOUNT} ?(?:[/⁄:-]|to) ?{_AMOUNT}( on)?(?: ?(?:j?f|fav))?")
_AMERICAN = re.compile(r"([+-]) ?([0-9]{1,8}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(?:\.0{1,6})?")
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d+.*|\d+[- ][a-z]{3}([- ]\d+)?|[a-z]{3}[- ]\d+")
_DASHES = str.maketrans("\u2212\u2013", "--")
LONGEST = 1e9  # decimal odds


def implied_probability(cell: str) -> float:
    """From 4/6, evens, 1.67 or -150. Anything else raises ValueError, which says why."""
    text = cell.casefold().translate(_DASHES)
    if text in _EVENS:
        return 0.5
    if fraction := _FRACTIONAL.fullmatch(text):
        profit, stake = float(fraction[1]), float(fraction[2])
        if not (profit and stake):
            raise ValueError("both sides of fractional odds must be over 0.")
        return (profit if fraction[3] else stake) / (profit + stake)
    if american := _AMERICAN.fullmatch(text):
        amount = float(american[2].replace(",", ""))
        if amount < 100:
            raise ValueError("American odds are +100 or more, or -100 or less.")
        return (100 if american[1] == "+" else amount) / (amount + 100)
    if _DATE.fullmatch(text):
        raise ValueError(
            "a spreadsheet has turned the fraction into a date. Format the column as text, and "
            "type the odds again."
        )
    decimal = None if text.startswith(("+", "-")) else cells.number(text.strip("$£€ "))
    if decimal is None or "%" in text or not decimal < LONGEST:
        raise ValueError("write odds as 4/6, evens, 1.67, +150 or -150.")
    if decimal <= 1:
        raise ValueError("decimal odds count the stake, and so are over 1.")
    return 1 / decimal
