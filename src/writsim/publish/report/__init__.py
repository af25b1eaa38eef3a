"""The report: one web page that needs no network, and its charts as files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from writsim.inputs.layout import read_layout
from writsim.inputs.reader import Reader
from writsim.pipeline.finding import find_riding
from writsim.pipeline.forecast import Forecast
from writsim.publish.charts.language import Language
from writsim.publish.history import history_so_far
from writsim.publish.report.page import report_files
from writsim.publish.report.story import Story
from writsim.publish.run_folder import read_run
from writsim.publish.safe_write import write_files


def write_report(
    folder: Path,
    *,
    language: str | None = None,
    layout: Path | None = None,
    history: Path | None = None,
    ridings: Sequence[str] = (),
    out: Path | None = None,
) -> list[str]:
    """Write report.html and charts/ for a run, in its folder or in `out`. Return any warnings.

    `layout` and `history` take the place of those that the run holds. Each of `ridings`, an id or
    a name, gets a chart file of its own.
    """
    forecast, reader = read_run(folder), Reader()
    tables, rows = dict(forecast.tables), set()
    with reader.problems.carry_on():
        if layout:
            renamed = forecast.config.renamed
            tables["layout"] = read_layout(reader, str(layout), forecast.model.ridings, renamed)
    with reader.problems.carry_on():
        if history:
            tables["past_runs"] = _past_runs(history, forecast, reader)
    for riding in ridings:
        with reader.problems.carry_on():
            rows.add(find_riding(forecast.model.ridings, riding))
    if ridings and forecast.model.shares is None:
        reader.problems.add("--riding", "this forecast has odds but no vote shares to chart.")
    reader.problems.stop_if_any()

    config = forecast.config
    story = Story(
        config, Language(language or config.report.language), replace(forecast, tables=tables)
    )
    inputs = [path for path in (layout, history) if path]
    write_files(out or folder, "report", report_files(story, sorted(rows)), inputs=inputs)
    return reader.problems.warnings


def _past_runs(path: Path, forecast: Forecast, reader: Reader) -> pd.DataFrame:
    reader.read(str(path))  # a history that is not there yet is no fault in a run, but is here
    history = history_so_far(path, list(forecast.config.parties))
    if not (history["as_of"] < str(forecast.config.as_of)).any():
        reader.problems.warnings.append(
            f"{path} has no run before {forecast.config.as_of}, so there is no trend to chart yet."
        )
    return history
