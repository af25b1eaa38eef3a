from pathlib import Path

import click

from writsim.cli import shared


@click.command("report")
@click.argument("run", type=shared.FOLDER)
@click.option(
    "--language",
    type=click.Choice(["en", "fr"], case_sensitive=False),
    help="English or French. The default is the config's report.language.",
)
@click.option("--layout", type=shared.FILE, help="A table of each riding's col and row on the map.")
@click.option("--history", type=shared.FILE, help="Past runs to chart, from simulate --history.")
@click.option(
    "--riding",
    "ridings",
    multiple=True,
    metavar="RIDING",
    help="Also save this riding's chart. Give its id or name, and repeat for more.",
)
@click.option("--out", type=shared.FOLDER, metavar="DIR", help="Write there, not in the run.")
def command(
    run: Path,
    language: str | None,
    layout: Path | None,
    history: Path | None,
    ridings: tuple[str, ...],
    out: Path | None,
) -> None:
    """Turn a run into one web page, and save its charts.

    \b
    writsim report out/demo --language fr --riding Petite-Patrie
    """
    from writsim.publish.report import write_report

    warnings = write_report(
        run, language=language, layout=layout, history=history, ridings=ridings, out=out
    )
    shared.report_problems(warnings)
    folder = out or run
    click.echo(f"Wrote {folder / 'report.html'} and {folder / 'charts'}", err=True)
