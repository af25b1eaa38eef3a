from functools import partial
from pathlib import Path

import click

from writsim.cli import shared

LEAST_SHARE_SHOWN = 0.5


@click.command("import")
@click.argument("source")
@click.option(
    "--out", type=shared.FILE, required=True, metavar="FILE", help="The results table to write."
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long a download may take.",
)
@click.option(
    "--base-url",
    default="https://www.elections.ca/res/rep/off",
    envvar="WRITSIM_BASE_URL",
    show_default=True,
    metavar="URL",
    help="Where a federal year is downloaded from.",
)
@shared.strict_option
def command(source: str, out: Path, timeout: float, base_url: str, strict: bool) -> None:
    """Make a results table from an agency's file, a URL or a year.

    \b
    writsim import table_tableau12.csv --out results.csv
    """
    from writsim.inputs.agencies.download import address, download
    from writsim.inputs.agencies.formats import read_count
    from writsim.inputs.reader import Reader
    from writsim.publish.csv_text import write_csv
    from writsim.publish.records import records
    from writsim.publish.safe_write import write_file
    from writsim.publish.terminal import print_table

    if out.suffix.lower() in (".xlsx", ".xls", ".json", ".parquet"):
        raise click.BadParameter("the table is CSV, so name it FILE.csv.", param_hint="--out")
    reader = Reader()
    if url := address(source, base_url):
        click.echo(f"Downloading {url}", err=True)
    data = download(url, timeout) if url else reader.read(source)
    count = read_count(data, url or source, reader.problems)
    shared.report_problems(reader.problems.warnings, reader.problems.notes, strict=strict)
    write_file(out, partial(write_csv, count.table), inputs=reader.paths)

    standings = count.standings()
    large = (standings["seats"] > 0) | (standings["share"] >= LEAST_SHARE_SHOWN)
    rows = records(standings[large])
    if len(small := standings[~large]):
        sums = {column: small[column].sum() for column in ("candidates", "share", "seats")}
        rows.append({"party": "", "name": f"{len(small)} more", **sums})
    print_table(
        f"{count.format}: {count.table['riding_id'].nunique():,} ridings",
        ["Code", "Party", "Candidates", "Vote", "Seats"],
        [(r["party"], r["name"], r["candidates"], f"{r['share']:.1f}%", r["seats"]) for r in rows],
        left=2,
    )
    click.echo(f"\nWrote {out}", err=True)
