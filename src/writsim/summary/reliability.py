"""How often candidates won, against the chances that they were given."""

import numpy as np
import pandas as pd

from writsim.election import Flags, Floats

TENTHS = np.arange(11) / 10


def reliability(chances: Floats, won: Flags, edges: Floats) -> pd.DataFrame:
    """For each band between `edges`: its runners, their mean chance, and the share that won."""
    bands, count = np.digitize(chances.round(9), edges[1:-1]), len(edges) - 1
    runners = np.bincount(bands, minlength=count)
    sizes = np.where(runners > 0, runners, np.nan)
    return pd.DataFrame(
        {
            "low": edges[:-1],
            "high": edges[1:],
            "runners": runners,
            "probability": np.bincount(bands, chances, count) / sizes,
            "won": np.bincount(bands, won, count) / sizes,
        }
    )
