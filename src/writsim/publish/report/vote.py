"""The vote: projected, simulated, and by region."""

from writsim.election import NATIONAL
from writsim.publish.report.parts import Grid, Part, Table
from writsim.publish.report.regions import MOST_CHARTED
from writsim.publish.report.seats import party_cell
from writsim.publish.report.story import Story


def vote(story: Story) -> list[Part]:
    shares = {(row["region"], row["party"]): row["share"] for row in story.rows("votes")}
    simulated = {row["party"]: row for row in story.rows("popular_vote")}
    shares |= {(NATIONAL, party): row["projection"] for party, row in simulated.items()}
    parties = [code for code in story.config.parties if shares.get((NATIONAL, code))]
    if not parties or story.is_preview:
        return []
    parties.sort(key=lambda code: (story.config.parties[code].pooled, -shares[NATIONAL, code]))

    def percent(points: float | None) -> str:
        if not points:
            return "–"
        if points < 0.05:
            return "<" + story.language.percent(0.1, 1)
        return story.language.percent(points, 1)

    rows: Grid = [[party_cell(story, p), percent(shares[NATIONAL, p])] for p in parties]
    columns = ["party", "share"]
    if simulated:
        columns += ["range", "two_party"][: 1 + story.has_weighted_ridings]
        for row, figures in zip(rows, (simulated[party] for party in parties), strict=True):
            span = story.language.span(figures["low"], figures["high"], 1)
            row += [span, percent(figures["two_party"])][: len(columns) - 2]
    note = _splits(story)
    if story.config.baseline and "trend" in story.forecast.tables:
        note = f"{note} {story.say('vote.summed')}".strip()
    parts: list[Part] = [Table(story.say("vote.table"), story.headers(*columns), rows, note)]
    if len(story.regions) > 1 and (story.regions[0], parties[0]) in shares:
        headers = [*story.headers("region"), *map(story.code, parties)]
        grid = [
            [story.region(name), *(percent(shares.get((name, p))) for p in parties)]
            for name in story.regions
        ]
        parts.append(
            Table(story.say("vote.regions"), headers, grid, folded=len(grid) > MOST_CHARTED)
        )
    return parts


def _splits(story: Story) -> str:
    """The odds of winning the vote, and of losing the election all the same."""
    label = story.language.label
    return " ".join(
        story.say(
            "vote.split",
            party=story.party(row["party"]),
            chance=label(row["most_votes_label"]),
            loses=label(row["most_votes_but_loses_label"]),
        )
        for row in sorted(story.rows("popular_vote"), key=lambda row: -row["most_votes"])
        if row["most_votes"] >= 0.01 and not story.forecast.model.party_list
    )
