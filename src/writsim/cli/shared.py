"""Options and messages that several commands share."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from writsim.problems import TripwireError

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, dir_okay=False)
FOLDER = click.Path(path_type=Path, file_okay=False)
PROGRESS_AFTER_SECONDS = 1.0

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
errors_by_option = click.option(
    "--errors-by",
    type=click.Choice(["region", "party", "pooled"]),
    help="Fit an RMSE for each party and region, for each party, or for all together.",
)
strict_option = click.option("--strict", is_flag=True, help="On a warning, write nothing: exit 3.")


def config_options(command: F) -> F:
    """The options that override a config's keys. Pass them on to `overrides`."""
    for option in (
        click.option(
            "--set",
            "settings",
            multiple=True,
            metavar="KEY=VALUE",
            help="Override any config key, such as errors.local=4. Repeat for more.",
        ),
        click.option("--as-of", metavar="DATE", help="The last day whose polls count."),
        click.option("--seed", metavar="N", help="The seed of the random draws."),
        click.option("--simulations", metavar="N", help="How many elections to simulate."),
    ):
        command = option(command)
    return command


def overrides(settings: Sequence[str], **options: str | None) -> dict[str, Any]:
    from writsim.config.load import parse_settings

    return parse_settings(settings) | {k: v for k, v in options.items() if v is not None}


def report_problems(
    warnings: Sequence[str], notes: Sequence[str] = (), *, strict: bool = False
) -> None:
    for note in notes:
        click.echo(f"Note: {note}", err=True)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    if strict and warnings:
        raise TripwireError("stopped by --strict, because of the warnings above.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False))


@contextmanager
def progress_bar(total: int, label: str, *, quiet: bool = False) -> Iterator[Callable[[int], None]]:
    """Progress on standard error, once a job has proved long: a bar, or lines for a log."""
    started, done, tenths, bar = time.monotonic(), 0, 0, None

    def advance(steps: int) -> None:
        nonlocal done, tenths, bar
        done += steps
        if quiet or time.monotonic() - started < PROGRESS_AFTER_SECONDS:
            return
        if sys.stderr.isatty():
            bar = bar or stack.enter_context(
                click.progressbar(length=total, label=label, file=sys.stderr)
            )
            bar.update(done - bar.pos)
        elif tenths < (tenths := 10 * done // total):
            click.echo(f"{label}: {done:,} of {total:,} ({done / total:.0%})", err=True)

    with ExitStack() as stack:
        yield advance
