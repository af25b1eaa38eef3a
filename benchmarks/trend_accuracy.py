"""The trend's accuracy on real elections, through the command line, and its shared error.

Usage: python benchmarks/trend_accuracy.py [--set KEY=VALUE ...]   (for the US runs)
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

CONFIGS = Path(__file__).parent / "reference"
DATA = Path(__file__).parents[2] / "shared/data"
WRITSIM = Path(sys.executable).with_name("writsim")


def tables(command, config, *options):
    with tempfile.TemporaryDirectory() as folder:
        arguments = [WRITSIM, command, CONFIGS / f"{config}.yaml", "--out", folder, *options]
        subprocess.run(arguments, check=True, capture_output=True)
        return {path.stem: pd.read_csv(path) for path in Path(folder).glob("*.csv")}


def counted(results):
    """Votes by region and party, without the districts that a state already counts."""
    if "part_of" in results:
        results = results[results["part_of"].isna()]
    return results.groupby(["region", "party"])["votes"].sum()


def shared_variance(trend, results, parties):
    """The turnout-weighted mean squared miss on the last day, less the trend's own variance.

    It is scaled to a large party, as the engine shrinks a small one's error.
    """
    last = trend[(trend["date"] == trend["date"].max()) & trend["party"].isin(parties)]
    cells = last.join(counted(results), on=["region", "party"], how="inner")
    totals = cells.groupby("region")[["share", "votes"]].transform("sum")
    miss = cells["votes"] / totals["votes"] * totals["share"] - cells["share"]
    own = ((cells["high"] - cells["low"]) / 3.92) ** 2
    size = (np.minimum(cells["share"], 100 - cells["share"]) / 25).clip(upper=1)
    return totals["votes"] @ (miss**2 - own) / (totals["votes"] @ size)


def pooled(variances):
    return round(max(np.mean(variances), 0) ** 0.5, 1) if len(variances) else np.nan


def united_states(options):
    published = pd.read_csv(DATA / "us/forecasts/published-brier.csv")
    rival = published[published["outlet"] == "economist (backtest)"].set_index("year")["brier"]
    last = pd.read_csv(DATA / "us/forecasts/2020.csv").query("forecaster == 'Economist'")
    rival[2020] = ((last["p_dem"] - (last["actual_certified"] > 50)) ** 2).mean()
    rows, variances = [], []
    for year in (2008, 2012, 2016, 2020):
        run = tables("simulate", f"us-{year}", "--simulations", "20000", *options)
        results = pd.read_csv(DATA / f"us/results/{year}.csv")
        votes = counted(results).unstack()
        won = votes["DEM"] > votes["REP"]
        chance = run["riding_parties"].query("party == 'DEM'").set_index("riding_id")["probability"]
        national = run["votes"].query("region == 'national'").set_index("party")["share"]
        majority = run["outcomes"].query("outcome == 'majority' and party == 'DEM'")
        variances.append(shared_variance(run["trend"], results, ["DEM", "REP"]))
        rows.append(
            {
                "year": year,
                "two_party": 100 * national["DEM"] / (national["DEM"] + national["REP"]),
                "actual": 100 * votes["DEM"].sum() / votes[["DEM", "REP"]].sum(axis=None),
                "median": run["seats"].set_index("party").loc["DEM", "median"],
                "win": majority["probability"].item(),
                "right": ((chance[won.index] > 0.5) == won).sum(),
                "brier": ((chance[won.index] - won) ** 2).mean(),
                "economist": rival.get(year),
                "error_used": run["convergence"].set_index("figure").loc["shared_error", "value"],
                "fitted_earlier": pooled(variances[:-1]),
                "own_error": pooled(variances[-1:]),
            }
        )
    table = pd.DataFrame(rows)
    print(table.round(4).to_string(index=False))
    print(f"Mean Brier {table['brier'].mean():.4f}; shared error over all four {pooled(variances)}")


def canada():
    variances = {}
    for year in (2015, 2019, 2021, 2025):
        polls = f"polls={{file: {DATA}/canada/polls/{year}.csv, method: trend}}"
        options = ["votes=", polls] if year == 2015 else ["polls.method=trend"]
        run = tables("polls", f"canada-{year}", *(f"--set={option}" for option in options))
        results = pd.read_csv(DATA / f"canada/results/{year}.csv")
        parties = ["LPC", "CPC", "NDP", "BQ", "GPC", "PPC"]
        variances[year] = shared_variance(run["trend"], results, parties)
    for year, variance in variances.items():
        others = pooled([value for other, value in variances.items() if other != year])
        print(f"Canada {year}: shared error {pooled([variance])}; from the other three {others}")
    print(f"Canada, all four (the default): {pooled(list(variances.values()))}")


def new_zealand():
    for label, options in {
        "Ellis's assumptions": [],
        "without his prior": ["--set", "polls.trend.priors=[]"],
    }.items():
        run = tables("simulate", "nz-2020", "--simulations", "20000", *options)
        odds = run["coalitions"].set_index("coalition").loc["Labour + Green", "probability"]
        labour = run["trend"].query("party == 'Labour'").set_index("date")["share"]
        print(
            f"New Zealand, {label}: Labour + Green {odds:.1%}; Labour "
            f"{labour['2020-06-01']:.1f} on 1 June and {labour.iloc[-1]:.1f} on election day"
        )


if __name__ == "__main__":
    united_states(sys.argv[1:])
    canada()
    new_zealand()
