"""The vote estimate and its heaviest polls, for the terminal."""

from collections.abc import Mapping

import pandas as pd

from writsim.config.schema import Config
from writsim.election import NATIONAL
from writsim.publish.headlines.sections import print_votes
from writsim.publish.records import records
from writsim.publish.terminal import print_table, print_title

HEAVIEST_POLLS = 10


def print_poll_summary(config: Config, tables: Mapping[str, pd.DataFrame]) -> None:
    print_title(config)
    print_votes(config, tables["votes"], "Vote estimate")
    if (weights := tables.get("poll_weights")) is None:
        return
    counted = weights[weights["weight_share"] > 0]
    if len(national := counted[counted["region"] == NATIONAL]):
        counted = national
    rows = [
        (row["pollster"], row["end"], row["region"], f"{row['weight_share']:.1%}")
        for row in records(counted.nlargest(HEAVIEST_POLLS, "weight_share"))
    ]
    print_table("Heaviest polls", ["Pollster", "Ended", "Region", "Weight"], rows, left=3)
