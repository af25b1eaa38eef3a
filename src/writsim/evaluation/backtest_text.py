"""A backtest and a calibration, for the terminal and as YAML."""

import pandas as pd
import yaml

from writsim.config.load import FITTED_HEADER
from writsim.evaluation.backtest import ALL
from writsim.evaluation.calibration import Calibration
from writsim.names import listing
from writsim.publish.records import records
from writsim.publish.terminal import print_line, print_table

COLUMNS = (
    "Election", "Right", "or Toss", "Brier", "Log loss", "CRPS", "Safe lost",
    "Likely lost (due)", "Ranges held",
)  # fmt: skip


def print_backtest(name: str, summary: pd.DataFrame, sizes: pd.DataFrame) -> None:
    print_line(f"{name}: each election left out of all that is fitted", "bold")
    for variant, table in summary.groupby("variant", sort=False):
        rows = [
            (
                row["election"] + " *" * bool(row["in_sample"]),
                f"{row['correct']}/{row['ridings']}",
                row["correct_or_toss"],
                f"{row['brier']:.3f}",
                f"{row['log_loss']:.3f}",
                f"{row['crps']:.1f}",
                f"{row['safe_lost']}/{row['safe']}",
                f"{row['likely_lost']} ({row['likely_expected']:.1f})",
                f"{row['ranges_held']}/{row['ranges']}",
            )
            for row in records(table)
        ]
        print_table(str(variant), COLUMNS, rows)
        if unfitted := table.loc[table["election"] == ALL, "in_sample"].iloc[-1]:
            print_line(
                f"* Not refitted, and so in-sample if they were chosen on that election: "
                f"{listing(unfitted.split(), most=12)}."
            )
        own = sizes[(sizes["variant"] == variant) & sizes["setting"].str.startswith("predictors.")]
        print_sizes(own, "Coefficients, fitted on all the elections (in-sample)")


def print_sizes(sizes: pd.DataFrame, title: str) -> None:
    rows = [
        (row["setting"], f"{row['size']:.3g}", f"{row['standard_error']:.2g}", row["cases"])
        for row in records(sizes)
    ]
    if rows:
        print_table(title, ["Setting", "Size", "Standard error", "Cases"], rows)


def print_calibration(result: Calibration) -> None:
    found, delivered = result.fit, result.delivered
    print_line("Fitted on all the elections, so these figures are in-sample.", "bold")
    pooled = {key: _default(value) for key, value in found.errors.items()}
    print_table("Errors, all parties together", ["Setting", "Value"], pooled.items())
    rows = [(r["party"], f"{r['past']:.2f}", f"{r['delivered']:.2f}") for r in records(delivered)]
    print_table("RMSE of a riding's share", ["Party", "Past misses", "Delivered"], rows)
    print_sizes(found.size_table, "Sizes")


def _default(setting: object) -> str:
    return _default(setting["default"]) if isinstance(setting, dict) else str(setting)


def calibration_yaml(result: Calibration) -> str:
    header = f"{FITTED_HEADER} {listing(result.elections, most=20)}.\n# Name it under `include`.\n"
    settings = result.fit.settings
    return header + yaml.safe_dump(
        settings, sort_keys=False, default_flow_style=None, allow_unicode=True, width=100
    )
