from pathlib import Path

import click

from writsim.cli import shared
from writsim.problems import Problems, TripwireError


@click.command("diff")
@click.argument("before", type=shared.FOLDER)
@click.argument("after", type=shared.FOLDER)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="How to print the changes.",
)
@shared.json_option
@click.option(
    "--max-seat-change",
    type=click.IntRange(min=0),
    metavar="N",
    help="Exit 3 if a party's Seat Projection moved by more.",
)
def command(
    before: Path, after: Path, form: str, as_json: bool, max_seat_change: int | None
) -> None:
    """Show what changed between two runs.

    \b
    writsim diff out/monday out/tuesday --max-seat-change 15
    """
    from writsim.publish.diff.changes import compare, moves_past
    from writsim.publish.diff.text import markdown, print_diff
    from writsim.publish.run_folder import read_run

    problems, runs = Problems(), []
    for folder in (before, after):
        with problems.carry_on():
            runs.append(read_run(folder))
    problems.stop_if_any()
    changes = compare(*runs)
    shared.report_problems(changes["warnings"])
    if as_json or form == "json":
        shared.print_json(changes)
    elif form == "markdown":
        click.echo(markdown(changes, runs[1].config.words))
    else:
        print_diff(changes, runs[1].config.words)
    if max_seat_change is not None and (moves := moves_past(changes, max_seat_change)):
        raise TripwireError(
            f"the Seat Projection moved by more than {max_seat_change}: {', '.join(moves)}."
        )
