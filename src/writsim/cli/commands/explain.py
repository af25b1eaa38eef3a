from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("explain")
@click.argument("config", type=shared.FILE)
@click.argument("riding")
@shared.config_options
@shared.json_option
def command(config: Path, riding: str, as_json: bool, **options: Any) -> None:
    """Follow one riding from its last result to its odds.

    \b
    writsim explain demo/election.yaml "Petite-Patrie"
    """
    from writsim.config.load import load
    from writsim.pipeline.explain import explain
    from writsim.publish.explanation import print_explanation

    job = load(config, shared.overrides(**options))
    story = explain(job, riding)
    shared.report_problems(job.problems.warnings)
    if as_json:
        shared.print_json(story)
    else:
        print_explanation(job.config, story)
