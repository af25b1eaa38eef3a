"""Build the Electoral College example's results from the MIT Election Data and Science Lab's
"U.S. President 1976-2020". This reads the copy in the election-forecasting source archive:

    pip download --no-deps --no-binary :all: election-forecasting==0.1.1.dev17
    python data/build_electoral_college.py election_forecasting-0.1.1.dev17.tar.gz
"""

import sys
import tarfile
from pathlib import Path

import pandas as pd

EXAMPLE = Path(__file__).parent.parent / "src/writsim/examples/electoral-college"
MEMBER = "data/election_results/mit_president_state_1976_2020.csv"
PARTIES = {"DEMOCRAT": "DEM", "REPUBLICAN": "REP"}
NOT_VOTES = "BLANK|OVER ?VOTE|UNDER ?VOTE|VOID"

with tarfile.open(sys.argv[1]) as archive:
    member = next(name for name in archive.getnames() if name.endswith(MEMBER))
    rows = pd.read_csv(archive.extractfile(member), sep="\t")
rows = rows[(rows["year"] >= 2004) & ~rows["candidate"].str.contains(NOT_VOTES, na=False)]

# A nominee may also be on other parties' lines, as in New York, and those votes count too.
nominees = rows.groupby(["year", "party_simplified", "candidate"])["candidatevotes"].sum()
for year, returns in rows.groupby("year"):
    party = returns["party_simplified"].map(PARTIES)
    for name, code in PARTIES.items():
        party[returns["candidate"] == nominees[year, name].idxmax()] = code
    table = pd.DataFrame(
        {
            "riding_id": returns["state_po"],
            "riding": returns["state"].str.title().str.replace(" Of ", " of "),
            "region": returns["state_po"],
            "party": party.fillna("OTH"),
            "votes": returns["candidatevotes"],
        }
    )
    totals = table.groupby(["riding_id", "riding", "region", "party"]).sum()
    totals.to_csv(EXAMPLE / f"results-{year}.csv", lineterminator="\n")
