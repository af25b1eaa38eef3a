"""The trend's accuracy on real elections, through the command line, and how far all polls miss.

Usage: python benchmarks/trend_accuracy.py [--set KEY=VALUE ...]   (for the US runs)
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import writsim

CONFIGS = Path(__file__).parent / "reference"
DATA = Path(__file__).parents[2] / "shared/data"
WRITSIM = Path(sys.executable).with_name("writsim")
PARTIES = {
    "canada": ["LPC", "CPC", "NDP", "BQ", "GPC", "PPC"],
    "nz": ["National", "Labour", "Green", "NZ First", "ACT", "Maori"],
    "us": ["DEM", "REP"],
}
# Each election that has polls up to its eve: its country, polling day and the campaign's start.
ELECTIONS = [
    ("canada", "2006-01-23", "2005-11-29"),
    ("canada", "2008-10-14", "2008-09-07"),
    ("canada", "2011-05-02", "2011-03-26"),
    ("canada", "2015-10-19", "2015-08-02"),
    ("canada", "2019-10-21", "2019-09-11"),
    ("canada", "2021-09-20", "2021-08-15"),
    ("canada", "2025-04-28", "2025-03-23"),
    ("nz", "2014-09-20", "2014-08-20"),
    ("nz", "2017-09-23", "2017-08-23"),
    ("us", "2008-11-04", None),
    ("us", "2012-11-06", None),
    ("us", "2016-11-08", None),
    ("us", "2020-11-03", None),
]


def tables(command, config, *options):
    with tempfile.TemporaryDirectory() as folder:
        arguments = [WRITSIM, command, CONFIGS / f"{config}.yaml", "--out", folder, *options]
        subprocess.run(arguments, check=True, capture_output=True)
        return {path.stem: pd.read_csv(path) for path in Path(folder).glob("*.csv")}


def counted(country, year):
    """Votes by region and party, without the districts that a state already counts."""
    if country == "nz":
        results = pd.read_csv(DATA / "nz/results.csv").query("year == @year").assign(region="NZ")
    else:
        results = pd.read_csv(DATA / f"{country}/results/{year}.csv")
    if "part_of" in results:
        results = results[results["part_of"].isna()]
    return results.groupby(["region", "party"])["votes"].sum()


def shared_variance(estimate, votes, country):
    """The turnout-weighted mean squared miss on the last day, less a trend's own variance.

    It is scaled to a large party, as the engine shrinks a small one's error.
    """
    if "date" in estimate:
        estimate = estimate[estimate["date"] == estimate["date"].max()]
    estimate = estimate[estimate["party"].isin(PARTIES[country])]
    cells = estimate.join(votes, on=["region", "party"], how="inner")
    totals = cells.groupby("region")[["share", "votes"]].transform("sum")
    miss = cells["votes"] / totals["votes"] * totals["share"] - cells["share"]
    own = ((cells["high"] - cells["low"]) / 3.92) ** 2 if "low" in cells else 0
    size = (np.minimum(cells["share"], 100 - cells["share"]) / 25).clip(upper=1)
    return totals["votes"] @ (miss**2 - own) / (totals["votes"] @ size)


def pooled(variances):
    return round(max(np.mean(variances), 0) ** 0.5, 1)


def national_votes():
    """By polling day, each method's variance of the miss in a national vote with no baseline."""
    rows = {}
    for country, day, campaign in ELECTIONS:
        name = "polls-to-2020-06-01" if country == "nz" else f"polls/{day[:4]}"
        polls = pd.read_csv(DATA / f"{country}/{name}.csv").dropna(axis=1, how="all")
        if "region" in polls:
            polls = polls[polls["region"] == "national"].dropna(axis=1, how="all")
        parties = [party for party in PARTIES[country] if party in polls]
        votes = pd.concat({"national": counted(country, int(day[:4])).groupby("party").sum()})
        config = {"parties": parties, "list_seats": {}, "election_date": day, "simulations": 1}
        config["as_of"] = str(np.datetime64(day) - 1)
        rows[day] = {"country": country}
        for method, table in (("average", "votes"), ("trend", "trend")):
            with tempfile.TemporaryDirectory() as folder:
                polls.to_csv(file := Path(folder, "polls.csv"), index=False)
                config["polls"] = {"file": file, "method": method, "campaign_start": campaign}
                estimate = writsim.simulate(config).tables[table]
            rows[day][method] = shared_variance(estimate, votes, country)
    table = pd.DataFrame(rows).T.infer_objects()
    for name, group in [*table.groupby("country"), ("all (the defaults)", table)]:
        print(
            f"National vote, {len(group)} elections, {name}: the average misses by "
            f"{pooled(group['average'])}; the trend's shared error is {pooled(group['trend'])}"
        )
    return table


def united_states(abroad, options):
    """`abroad` has other countries' shared variances, by polling day."""
    published = pd.read_csv(DATA / "us/forecasts/published-brier.csv")
    rival = published[published["outlet"] == "economist (backtest)"].set_index("year")["brier"]
    last = pd.read_csv(DATA / "us/forecasts/2020.csv").query("forecaster == 'Economist'")
    rival[2020] = ((last["p_dem"] - (last["actual_certified"] > 50)) ** 2).mean()
    rows, variances = [], []
    for day in (day for country, day, _ in ELECTIONS if country == "us"):
        year = int(day[:4])
        run = tables("simulate", f"us-{year}", "--simulations", "20000", *options)
        votes = counted("us", year).unstack()
        won = votes["DEM"] > votes["REP"]
        chance = run["riding_parties"].query("party == 'DEM'").set_index("riding_id")["probability"]
        national = run["votes"].query("region == 'national'").set_index("party")["share"]
        majority = run["outcomes"].query("outcome == 'majority' and party == 'DEM'")
        known = [abroad[abroad.index < day].mean(), *variances]
        variances.append(shared_variance(run["trend"], counted("us", year), "us"))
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
                "fitted_earlier": pooled(known),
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
        variances[year] = shared_variance(run["trend"], counted("canada", year), "canada")
    for year, variance in variances.items():
        others = pooled([value for other, value in variances.items() if other != year])
        print(f"Canada {year}: shared error {pooled([variance])}; from the other three {others}")
    print(f"Canada's regions, all four (the default): {pooled(list(variances.values()))}")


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
    misses = national_votes()
    united_states(misses.query("country != 'us'")["trend"], sys.argv[1:])
    canada()
    new_zealand()
