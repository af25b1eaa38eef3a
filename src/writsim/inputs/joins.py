"""Matching another table's rows to the map. Numbers are reused between maps, so names count too."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from writsim.election import Ints, Ridings
from writsim.inputs.table import Table
from writsim.names import code_key, name_key, suggestion

UNKNOWN = -1
MOST_SUGGESTIONS = 20


def with_new_names(ridings: Ridings, renamed: Mapping[str, str]) -> Ridings:
    new = {name_key(old): name for old, name in renamed.items()}
    names = [new.get(name_key(name), name) for name in ridings.names]
    return replace(ridings, names=np.array(names, dtype=object))


class RidingIndex:
    def __init__(self, ridings: Ridings, renamed: Mapping[str, str]) -> None:
        self.ridings = ridings
        self._renamed = {name_key(old): name_key(new) for old, new in renamed.items()}
        self._by_id = {code_key(riding): row for row, riding in enumerate(ridings.ids)}
        self._by_name: dict[str, list[int]] = {}
        for row, name in enumerate(ridings.names):
            self._by_name.setdefault(name_key(name), []).append(row)
        self._unnamed = bool((ridings.ids == ridings.names).all())
        self._suggestions = 0

    def find(self, text: str) -> int:
        """The riding with this id, or the only one with this name, or UNKNOWN."""
        named = self._named(text)
        return self._by_id.get(code_key(text), named[0] if len(named) == 1 else UNKNOWN)

    def rows(self, table: Table) -> Ints:
        """Each row's riding. One that the map lacks, or names otherwise, is a problem."""
        pairs = list(zip(table.cells("riding_id"), table.cells("riding"), strict=True))
        found: dict[tuple[str, str], int] = {}
        for row, pair in enumerate(pairs):
            if pair not in found:
                found[pair] = self._match(table, row, *pair)
        return np.array([found[pair] for pair in pairs], dtype=np.intp)

    def _named(self, name: str) -> list[int]:
        key = name_key(name)
        return self._by_name.get(key) or self._by_name.get(self._renamed.get(key, ""), [])

    def _match(self, table: Table, row: int, riding_id: str, name: str) -> int:
        place = self.find(riding_id or name)
        if self._unnamed and place == UNKNOWN:
            place = self.find(name)
        if place == UNKNOWN:
            self._suggestions += 1
            hint = "Check it against the baseline."
            if len(self._named(name)) > 1 and not riding_id:
                hint = "Several ridings have that name: give the riding_id."
            elif riding_id and len(named := self._named(name)) == 1:
                hint = f"In the baseline, that name has the id {self.ridings.ids[named[0]]}."
            elif name and self._suggestions <= MOST_SUGGESTIONS:
                hint = suggestion(name, self.ridings.names)
            table.add(row, f"unknown riding {f'{riding_id} {name}'.strip()!r}. {hint}")
        elif riding_id and name and not self._unnamed and place not in self._named(name):
            old = self.ridings.names[place]
            table.add(
                row,
                f"riding {riding_id} is {name!r} here but {old!r} in the baseline. Numbers are "
                "reused between maps, so use a baseline on this map. If the riding was only "
                f'renamed, declare it: renamed: {{"{old}": "{name}"}}.',
            )
        return place
