"""A riding's explanation, for the terminal."""

from typing import Any

from writsim.config.schema import Config
from writsim.publish.terminal import Cell, party_text, print_line, print_table


def print_explanation(config: Config, story: dict[str, Any]) -> None:
    parties = list(story["share"] or story["wins"])
    rows: list[list[Cell]] = []
    notes = []
    total = dict.fromkeys(parties, 0.0)
    for step in story["steps"]:
        # Each change is a difference of rounded totals, so that the printed columns add up.
        shown = {party: round(share, 1) for party, share in total.items()}
        total = {party: total[party] + step["change"][party] for party in parties}
        form = "+z.1f" if rows else "z.1f"
        rows.append([step["step"], *(f"{round(total[p], 1) - shown[p]:{form}}" for p in parties)])
        if step["note"]:
            notes.append(f"{step['step']}: {step['note']}")
    if len(rows) > 1:
        rows.append(["Projected share", *(f"{total[party]:z.1f}" for party in parties)])
    for name, sizes in story["errors"].items():
        rows.append([f"{name.capitalize()} error", *(f"±{sizes[p]:.1f}" for p in parties)])
    rows.append([f"Wins of {story['simulations']:,}", *(story["wins"].get(p, "") for p in parties)])
    rows.append(["Chance", *(story["label"].get(party, "") for party in parties)])
    place = f"{story['riding']} ({story['riding_id']}, {story['region']})"
    print_line(f"{place}: {story['rating']}", "bold")
    print_table("", ["", *(party_text(config, party, party) for party in parties)], rows)
    if notes:
        print_line("\n" + "\n".join(notes))
