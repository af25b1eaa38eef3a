from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from writsim.cli import shared


@click.command("query")
@click.argument("source", metavar="CONFIG", type=click.Path(path_type=Path))
@click.argument("expressions", metavar="EXPR...", nargs=-1, required=True)
@click.option(
    "--given", multiple=True, metavar="EXPR", help="Count only simulations in which this holds."
)
@shared.config_options
@shared.json_option
@shared.strict_option
def command(
    source: Path,
    expressions: tuple[str, ...],
    given: tuple[str, ...],
    as_json: bool,
    strict: bool,
    **options: Any,
) -> None:
    """Give the odds of any event, from a config or a run's folder.

    \b
    writsim query demo/election.yaml "LPC + NDP >= 172" "majority(CPC)"
    writsim query out/election "LPC wins Carleton" --given "LPC in ON < 70"
    """
    from writsim.config.load import load
    from writsim.inputs.grid import clean
    from writsim.pipeline.query import Questions
    from writsim.pipeline.second_look import prepare_despite_faults
    from writsim.problems import InputError, Problems
    from writsim.publish.run_folder import read_run
    from writsim.publish.terminal import print_line, print_table

    overrides = shared.overrides(**options)
    if source.is_dir():
        if overrides.keys() - {"simulations"}:
            raise click.UsageError("A run's folder takes only --simulations. Query its config.")
        run = read_run(source)
        job = load(
            run.config.model_dump(mode="json", include={"parties", "simulations"}), overrides
        )
        job.problems.stop_if_any()
        config, model, problems = run.config, run.model, Problems(warnings=list(run.warnings))
    else:
        job = load(source, overrides)
        if not (setup := prepare_despite_faults(job)):
            raise InputError(*job.problems.errors)
        config, model, problems = job.config, setup.model, job.problems
    questions = Questions(config, model, expressions, given, problems)
    with shared.progress_bar(job.config.simulations, "Simulating") as progress:
        answers = questions.answers(job.config.simulations, progress)
    shared.report_problems(problems.warnings, problems.notes, strict=strict)
    if as_json:
        shared.print_json([asdict(answer) for answer in answers])
        return
    kept, drawn = answers[0].simulations, answers[0].drawn
    print_line(f"{config.name}: {drawn:,} simulations", "bold")
    if given:
        print_line(f"Given {' and '.join(f'({clean(text)})' for text in given)}: {kept:,} of them")
    rows = [(clean(a.expression), a.label, f"{round(a.probability * kept):,}") for a in answers]
    print_table("", ["Event", "Odds", "Times it happened"], rows)
