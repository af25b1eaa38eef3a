from functools import partial
from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("polls")
@click.argument("config", type=shared.FILE)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Where to write the tables.")
@shared.config_options
@shared.json_option
@shared.strict_option
def command(config: Path, out: Path | None, as_json: bool, strict: bool, **options: Any) -> None:
    """Estimate the vote, and show what each poll did to it.

    \b
    writsim polls election.yaml --as-of 2025-04-20
    """
    from writsim.config.load import load
    from writsim.pipeline.poll_tables import poll_tables
    from writsim.publish.csv_text import write_csv
    from writsim.publish.poll_summary import print_poll_summary
    from writsim.publish.records import records
    from writsim.publish.safe_write import Writer, write_files

    job = load(config, shared.overrides(**options))
    tables = poll_tables(job)
    shared.report_problems(job.problems.warnings, job.problems.notes, strict=strict)
    files: dict[str, Writer] = {f"{n}.csv": partial(write_csv, t) for n, t in tables.items()}
    if "trend" in tables:
        from writsim.publish.trend_summary import print_trend_summary, trend_files

        files |= trend_files(job.config, tables)
    folder = out or job.output / "polls"
    write_files(folder, "polls", files, inputs=job.reader.paths)
    if as_json:
        shared.print_json(records(tables["votes"]))
    else:
        print_poll_summary(job.config, tables)
        if "trend" in tables:
            print_trend_summary(job.config, tables)
    click.echo(f"\nWrote {folder}", err=True)
