"""Every day's shares, from the posterior at poll dates."""

from dataclasses import dataclass

import numpy as np

from writsim.election import Floats, Ints
from writsim.polls.trend.posterior import Posterior


@dataclass(frozen=True)
class Calendar:
    """Where each day falls among the poll dates."""

    before: Ints  # (day,) the last date up to it
    after: Ints  # (day,) the next date; the last, for a day past them all
    fraction: Floats  # (day,) of the way between the two
    bridge: Floats  # (day,) steps' worth of variance that the two leave open

    @classmethod
    def of(cls, days: Floats, dates: Floats) -> "Calendar":
        """Both are read off the campaign's clock."""
        before = np.searchsorted(dates, days, side="right") - 1
        after = np.minimum(before + 1, len(dates) - 1)
        since, span = days - dates[before], dates[after] - dates[before]
        fraction = np.divide(since, span, out=np.zeros_like(since), where=span > 0)
        return cls(before, after, fraction, np.where(span > 0, since * (1 - fraction), 0))

    def between(self, values: Floats) -> Floats:
        """(date, ...) to (day, ...), in straight lines."""
        fraction = self.fraction.reshape(-1, *[1] * (values.ndim - 1))
        lines: Floats = (1 - fraction) * values[self.before] + fraction * values[self.after]
        return lines


def daily_variance(
    calendar: Calendar, posterior: Posterior, loadings: Floats, shifts: Floats
) -> Floats:
    """(day, output) the variance of `loadings @ state`, short of the steps after the last poll.

    `shifts` (date, state, free) is how the mean moves for one s.d. of doubt in each free number.
    """
    moved = loadings @ shifts
    own = projected(loadings, posterior.own) + (moved**2).sum(axis=2)
    onward = projected(loadings, posterior.onward) + (moved[:-1] * moved[1:]).sum(axis=2)
    onward = np.vstack([onward, own[-1]])
    fraction = calendar.fraction[:, None]
    variance: Floats = (
        (1 - fraction) ** 2 * own[calendar.before]
        + 2 * fraction * (1 - fraction) * onward[calendar.before]
        + fraction**2 * own[calendar.after]
        + calendar.bridge[:, None] * projected(loadings, posterior.variances.step)
    )
    return variance


def projected(loadings: Floats, covariance: Floats) -> Floats:
    """(..., output) the diagonal of `loadings @ covariance @ loadings.T`."""
    diagonal: Floats = np.einsum("...os,os->...o", loadings @ covariance, loadings)
    return diagonal
