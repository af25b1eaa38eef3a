"""What `writsim polls` adds for a trend: its chart's files, and its lines for the terminal."""

from collections.abc import Mapping

import pandas as pd

from writsim.config.schema import Config
from writsim.publish.charts.language import Language
from writsim.publish.charts.sheet import sheet_files
from writsim.publish.charts.trend import trend_chart
from writsim.publish.records import records
from writsim.publish.safe_write import Writer
from writsim.publish.terminal import party_text, print_line, print_table
from writsim.publish.voice import Voice

BUSIEST_FIRMS = 10


def trend_files(config: Config, tables: Mapping[str, pd.DataFrame]) -> dict[str, Writer]:
    voice = Voice(config, Language(config.report.language))
    return sheet_files(trend_chart(tables, config, voice.language, voice.code), voice.credit)


def print_trend_summary(config: Config, tables: Mapping[str, pd.DataFrame]) -> None:
    figures = tables["convergence"].set_index("figure")["value"]
    print_line(
        "± is the trend's 95% range. A simulation adds the error that all polls share: "
        f"an RMSE of {figures['shared_error']:g}."
    )
    houses: dict[tuple[int, str], dict[str, str]] = {}
    for row in records(tables["house_effects"]):
        name = row["pollster"] + (f" from {row['since']}" if row["since"] else "")
        houses.setdefault((-row["polls"], name), {})[row["party"]] = f"{row['effect']:+z.1f}"
    parties = list(dict.fromkeys(tables["house_effects"]["party"]))
    rows = [
        [name, f"{-polls:,}", *(houses[polls, name][party] for party in parties)]
        for polls, name in sorted(houses)[:BUSIEST_FIRMS]
    ]
    title = "House effects" + (", for the busiest firms" if len(houses) > len(rows) else "")
    print_table(title, ["Pollster", "Polls", *(party_text(config, p, p) for p in parties)], rows)
    print_line(
        f"\nThe fit {'converged' if figures['converged'] else 'did not converge'}. Iterations: "
        f"{figures['iterations']:.0f}. Effective sample: "
        f"{figures['effective_sample']:,.0f} draws."
    )
