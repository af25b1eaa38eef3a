"""How often the runners won, against the chance that their odds gave them."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, PercentFormatter

from writsim.config.parties import PALETTE
from writsim.publish.charts.colours import MUTED
from writsim.publish.charts.style import chart_files, house_style, new_figure
from writsim.publish.safe_write import Writer


def calibration_files(bands: pd.DataFrame, phi: float) -> dict[str, Writer]:
    return chart_files("charts/calibration", calibration_chart(bands, phi))


@house_style()
def calibration_chart(bands: pd.DataFrame, phi: float) -> Figure:
    figure = new_figure(f"The odds against the results, at φ = {phi:g}", width=6.4, height=6.2)
    axes = figure.subplots()
    seen = bands[bands["runners"] > 0]
    axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle="--")
    # A dot grows with its runners, so that a band of two does not look like a finding.
    areas = 15 + 300 * (seen["runners"] / seen["runners"].max()) ** 0.5
    axes.scatter(seen["probability"], seen["won"], areas, PALETTE[0], linewidths=0, zorder=3)
    for x, y, runners, area in zip(
        seen["probability"], seen["won"], seen["runners"], areas, strict=True
    ):
        above = (0, 3 + area**0.5 / 2)
        axes.annotate(
            f"{runners:,}", (x, y), above, textcoords="offset points", ha="center", size=8
        )
    axes.set_title("Ten bands of chance, each with its runners. True odds lie on the dashed line.")
    axes.set(xlabel="Chance from the odds", ylabel="Share that won", aspect="equal")
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.08))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MultipleLocator(0.1))
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure
