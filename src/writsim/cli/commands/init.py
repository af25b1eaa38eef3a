import shlex
from pathlib import Path

import click

from writsim.cli import shared
from writsim.problems import OutputError

EXAMPLES = Path(__file__).parents[2] / "examples"


@click.command("init")
@click.argument("folder", metavar="DIR", type=shared.FOLDER)
@click.option(
    "--example",
    type=click.Choice(sorted(path.parent.name for path in EXAMPLES.glob("*/election.yaml"))),
    default="canada-2025",
    show_default=True,
    help="The config and data to start from.",
)
def command(folder: Path, example: str) -> None:
    """Write a commented config, with its data, that runs at once.

    \b
    writsim init demo
    """
    files = {folder / path.name: path.read_bytes() for path in (EXAMPLES / example).iterdir()}
    if taken := sorted(str(p) for p in files if p.exists() and p.read_bytes() != files[p]):
        raise OutputError(f"{', '.join(taken)} already exists. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    config = shlex.quote((folder / "election.yaml").as_posix())
    click.echo(f"Wrote {folder}. Next: writsim simulate {config}")
