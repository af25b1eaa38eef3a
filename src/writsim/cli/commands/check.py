from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("check")
@click.argument("config", type=shared.FILE)
@shared.config_options
@shared.strict_option
def command(config: Path, strict: bool, **options: Any) -> None:
    """List every problem in a config and its files.

    \b
    writsim check demo/election.yaml
    """
    from writsim.config.load import load
    from writsim.pipeline.prepare import prepare

    job = load(config, shared.overrides(**options))
    model = prepare(job).model
    shared.report_problems(job.problems.warnings, job.problems.notes, strict=strict)
    click.echo(
        f"{config} is ready to simulate. {job.config.words.ridings.capitalize()}: "
        f"{len(model.ridings):,}. Regions: {len(model.ridings.region_names)}. "
        f"Parties: {len(model.parties.codes)}."
    )
