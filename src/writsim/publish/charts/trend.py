"""The latent trend and its range, drawn over the polls."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from writsim.config.schema import Config
from writsim.election import NATIONAL, Days
from writsim.publish.charts.drawing import Chart
from writsim.publish.charts.language import Language
from writsim.publish.charts.timeline import Series, timeline

MOST_POINTS = 400  # along one line: about as many as the panel is wide
WORDS = {
    "en": {
        "today": "Vote trend to {day}, if held today",
        "forecast": "Vote trend, and forecast for election day, {day}",
        "as_of": "Forecast from {day}",
        "note": "Dots are polls, as shares of decided voters. Bands are the trend's 95% range, "
        "before any error that all polls share.",
    },
    "fr": {
        "today": "Tendance du vote au {day}, si l'élection avait lieu aujourd'hui",
        "forecast": "Tendance du vote et prévision pour le scrutin du {day}",
        "as_of": "Prévision à partir du {day}",
        "note": "Les points sont les sondages, après répartition des indécis. Les bandes sont "
        "l'intervalle à 95\u00a0% de la tendance, avant toute erreur commune aux sondages.",
    },
}


def trend_chart(
    tables: Mapping[str, pd.DataFrame],
    config: Config,
    language: Language,
    code_text: Callable[[str], str] = str,
) -> Chart:
    """The national trend, from the tables `trend` and `trend_polls`."""
    both = tables["trend"], tables["trend_polls"]
    path, polls = (table[table["region"] == NATIONAL] for table in both)
    series = []
    for code, party in config.parties.items():
        own, dots = path[path["party"] == code], polls[polls["party"] == code]
        if own.empty:
            continue
        own = own.iloc[np.unique(np.linspace(0, len(own) - 1, MOST_POINTS).round().astype(int))]
        shares = own["share"].to_numpy()
        band = own["low"].to_numpy(), own["high"].to_numpy()
        last, seen = language.percent(shares[-1], 1), (_days(dots), dots["share"].to_numpy())
        series.append(Series(code_text(code), party.colour, _days(own), shares, last, band, seen))

    words, today = WORDS[language.code], None
    if config.election_date and (config.election_date - config.as_of).days > 1:
        today = np.datetime64(config.as_of), words["as_of"].format(day=language.day(config.as_of))
    lowest = min(path["low"].min(), polls["share"].to_numpy().min(initial=100)) // 10 * 10
    title = words["forecast" if config.election_date else "today"]
    return Chart(
        "trend",
        title.format(day=language.date(config.election_date or config.as_of)),
        words["note"],
        [timeline(series, language, language.percent, lowest=lowest, today=today)],
    )


def _days(table: pd.DataFrame) -> Days:
    return np.array(table["date"].tolist(), dtype="datetime64[D]")
