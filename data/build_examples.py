"""Build the Canadian examples' tables from the 2021 votes transposed onto the 343 ridings.

The figures are Elections Canada's. This reads the copy in the elections-canada-mcp-server wheel:

    pip download --no-deps --ignore-requires-python elections-canada-mcp-server==0.1.3
    python data/build_examples.py elections_canada_mcp_server-0.1.3-py3-none-any.whl
"""

import json
import sys
import zipfile
from pathlib import Path

import pandas as pd

EXAMPLES = Path(__file__).parent.parent / "src/writsim/examples"
MEMBER = "elections_canada_mcp/datafiles/2021_riding_vote_redistributed_ElectionsCanada.json"
PARTIES = ["LPC", "CPC", "NDP", "BQ", "GPC", "PPC", "OTH"]
PROVINCES = {"ATL": "NL PE NS NB", "SKMB": "SK MB", "NORTH": "YT NT NU"}
REGIONS = {code: region for region, codes in PROVINCES.items() for code in codes.split()}
RIDING = ["riding_id", "riding", "region"]

rows = [
    (
        riding["ridingCode"],
        riding["ridingName_EN"].replace("--", "—"),
        REGIONS.get(riding["provCode"], riding["provCode"]),
        # The source sums a riding's independents, so they belong with the pooled others.
        entry["partyCode"] if entry["partyCode"] in PARTIES else "OTH",
        entry["votes"],
    )
    for riding in json.loads(zipfile.ZipFile(sys.argv[1]).read(MEMBER))
    for entry in riding["voteDistribution"]
    if entry["votes"]
]
votes = pd.DataFrame(rows, columns=[*RIDING, "party", "votes"]).groupby([*RIDING, "party"]).sum()
for name in ("canada-2025/results-2021.csv", "canada-next/results.csv"):
    votes.to_csv(EXAMPLES / name, lineterminator="\n")

wide = votes["votes"].unstack()[PARTIES]
shares = wide.div(wide.sum(axis=1), axis=0).mul(100).round(1)
shares.insert(0, "turnout", wide.sum(axis=1).astype(int))
shares.to_csv(EXAMPLES / "canada-shares/ridings.csv", lineterminator="\n")
