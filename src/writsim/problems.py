"""What can go wrong, and a list that gathers every problem before a run stops."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

MOST_SHOWN = 200
MOST_KEPT = 10_000


class WritsimError(Exception):
    """Something the user can put right. The command line prints it and exits 2."""


class InputError(WritsimError):
    """One or more problems in a config or its tables, each with its place and its fix."""

    @property
    def problems(self) -> tuple[str, ...]:
        return self.args

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        lines = [f"{len(self.problems):,} problems:"]
        lines += [f"- {problem}" for problem in self.problems[:MOST_SHOWN]]
        if len(self.problems) > MOST_SHOWN:
            lines.append(f"...and {len(self.problems) - MOST_SHOWN:,} more.")
        return "\n".join(lines)


class OutputError(WritsimError):
    """Results could not be written without losing something."""


class TripwireError(WritsimError):
    """A limit that the user set was crossed. The command line exits 3."""


@dataclass
class Problems:
    """Errors stop a run, warnings stop it under --strict, and notes only inform."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, where: str, message: str) -> None:
        self.errors.append(f"{where}: {message}")
        if len(self.errors) >= MOST_KEPT:  # a file this wrong has one cause, and it shows by now
            self.stop_if_any()

    def stop_if_any(self) -> None:
        if self.errors:
            raise InputError(*dict.fromkeys(self.errors))

    @contextmanager
    def carry_on(self) -> Iterator[None]:
        """Keep a step's problems and go on, so that later steps can report theirs too."""
        try:
            yield
        except InputError as error:
            self.errors[:] = dict.fromkeys([*self.errors, *error.problems])
