"""Finding the riding that a user means."""

from writsim.election import Ridings
from writsim.names import code_key, listing, name_key, suggestion
from writsim.problems import InputError


def find_riding(ridings: Ridings, text: str) -> int:
    """A riding's index, from its id, its name, or a part of its name that no other has."""
    key = name_key(text)
    names = [name_key(name) for name in ridings.names]
    found = (
        [row for row, riding in enumerate(ridings.ids) if code_key(riding) == code_key(text)]
        or [row for row, name in enumerate(names) if name == key]
        or [row for row, name in enumerate(names) if key and key in name]
    )
    if len(found) == 1:
        return found[0]
    if not found:
        raise InputError(f"No riding matches {text!r}. {suggestion(text, ridings.names)}")
    choices = listing(f"{ridings.names[row]} ({ridings.ids[row]})" for row in found)
    raise InputError(f"{text!r} matches {len(found)} ridings: {choices}. Give one's id.")
