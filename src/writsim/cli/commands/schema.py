from functools import partial
from pathlib import Path

import click

from writsim.cli import shared


@click.command("schema")
@click.option("--out", type=shared.FILE, metavar="FILE", help="Write it here, and print nothing.")
def command(out: Path | None) -> None:
    """Print the config's JSON Schema, for an editor.

    \b
    writsim schema --out writsim.schema.json
    """
    from writsim.config.json_schema import json_schema
    from writsim.problems import OutputError
    from writsim.publish.safe_write import write_file, write_json

    if out is None:
        shared.print_json(json_schema())
    elif out.suffix != ".json":
        raise OutputError(f"{out}: give a name that ends in .json.")
    else:
        write_file(out, partial(write_json, json_schema()))
