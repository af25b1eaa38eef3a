"""The top of the page: the odds in words."""

from dataclasses import dataclass

from writsim.publish.records import Row
from writsim.publish.report.house import government_cells
from writsim.publish.report.parts import Cell
from writsim.publish.report.story import Story
from writsim.summary import calls

MOST_OUTCOMES = 6


@dataclass(frozen=True)
class Headline:
    title: str
    summary: str
    odds: list[Cell]  # the chance, and what it is the chance of


def headline(story: Story) -> Headline:
    return _preview(story) if story.is_preview else _election(story)


def _election(story: Story) -> Headline:
    outcomes = sorted(story.rows("outcomes"), key=lambda row: -row["probability"])
    chances = {(row["outcome"], row["party"]): row["probability"] for row in outcomes}
    most = {
        row["party"]: chances["majority", row["party"]] + chances["minority", row["party"]]
        for row in story.standing
    }
    first, *others = sorted(most, key=lambda party: -most[party])
    rivals = [party for place, party in enumerate(others) if not place or most[party] >= 0.05]
    majority = chances["majority", first]
    hung = 1 - sum(chance for (outcome, _), chance in chances.items() if outcome == "majority")
    names = {"party": story.party(first), "rival": story.party([*rivals, first][0])}
    if odds := _likelihood(story, majority):
        title = story.say("headline.majority", odds=odds, **names)
    elif odds := _likelihood(story, most[first]):
        key = "minority" if _likelihood(story, 1 - majority) else "most"
        title = story.say(f"headline.{key}", odds=odds, **names)
    else:
        title = story.say("headline.close", **names)

    listed = (
        story.say("headline.for_party", chance=story.chance(most[party]), party=story.party(party))
        for party in (first, *rivals)
    )
    sentences = [story.say("headline.chances", chances=story.joined(listed))]
    key = "headline.hung_varying" if story.forecast.model.party_list else "headline.hung"
    sizes = {"majority": story.language.number(story.majority), "house": story.count(story.house)}
    sentences.append(story.say(key, chance=story.chance(hung), **sizes))
    shown = [row for row in outcomes if row["probability"] > 0][:MOST_OUTCOMES]
    cells = government_cells(story) or [_outcome(story, row) for row in shown]
    return Headline(title, " ".join(sentences), cells)


def _preview(story: Story) -> Headline:
    races = story.rows("ridings")
    sentences = [
        story.say(
            "headline.race",
            name=race["riding"],
            party=story.party(race["favourite"]),
            chance=story.chance(race["probability"]),
        )
        for race in races[:MOST_OUTCOMES]
    ]
    if len(races) == 1:
        odds = _likelihood(story, races[0]["probability"])
        names = {"party": story.party(races[0]["favourite"]), "name": races[0]["riding"]}
        title = story.say("headline.one_race" if odds else "headline.one_close", odds=odds, **names)
    else:
        favourites = [race["favourite"] for race in races]
        leads = [
            story.say("headline.leads", party=story.party(party), n=favourites.count(party))
            for party in sorted(dict.fromkeys(favourites), key=favourites.count, reverse=True)
        ]
        title = story.say("headline.races", n=len(races), leads=story.joined(leads))
    return Headline(title, " ".join(sentences) if len(races) <= MOST_OUTCOMES else "", [])


def _likelihood(story: Story, probability: float) -> str:
    """Words for odds, at the levels of a riding's calls. There are none for a toss-up."""
    simulations = story.config.simulations
    call = calls.call(round(probability * simulations), simulations)
    if call == "Toss":
        return ""
    return story.say("headline.likely" if call == "Lean" else "headline.very_likely")


def _outcome(story: Story, row: Row) -> Cell:
    chance = story.chance(row["probability"])
    if row["outcome"] == "tie":
        return Cell(chance, story.say("outcome.tie"))
    what = story.say(f"outcome.{row['outcome']}", party=story.party(row["party"]))
    return Cell(chance, what, story.colour(row["party"]))
