"""What changed between two runs, as plain JSON values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from writsim.names import code_key, listing, name_key
from writsim.pipeline.forecast import Forecast
from writsim.pipeline.standings import odds_label, standings
from writsim.publish.records import Row, records

FORMAT_VERSION = 1


def compare(before: Forecast, after: Forecast) -> dict[str, Any]:
    old, new = (_keyed(r.ridings[r.ridings["seats"] > 0], "riding_id") for r in (before, after))
    both = [(old[key], new[key]) for key in new if key in old]
    renamed = [(a, b) for a, b in both if name_key(a["riding"]) != name_key(b["riding"])]
    return {
        "format_version": FORMAT_VERSION,
        "before": _about(before),
        "after": _about(after),
        "seats": list(_seats(before, after)),
        "odds": _odds(before, after),
        "flips": [_race(a, b, "leader") for a, b in both if _differ(a, b, "leader")],
        "changed_calls": [_race(a, b, "rating") for a, b in both if _differ(a, b, "rating")],
        "ridings_added": [_riding(new[key]) for key in new if key not in old],
        "ridings_removed": [_riding(old[key]) for key in old if key not in new],
        "inputs": list(_inputs(before.inputs, after.inputs)),
        "settings": _settings(before, after),
        "warnings": [_renamed_warning(renamed)] if renamed else [],
    }


def moves_past(changes: Mapping[str, Any], limit: int) -> list[str]:
    """The parties whose Seat Projection moved by more than `limit`, each with its move."""
    return [f"{r['party']} {r['change']:+d}" for r in changes["seats"] if abs(r["change"]) > limit]


def _about(run: Forecast) -> Row:
    config = run.config
    return {"name": config.name, "as_of": str(config.as_of), "simulations": config.simulations}


def _keyed(table: pd.DataFrame, column: str) -> dict[str, Row]:
    return {code_key(row[column]): row for row in records(table)}


def _differ(before: Row, after: Row, column: str) -> bool:
    return code_key(before[column] or "") != code_key(after[column] or "")


def _seats(before: Forecast, after: Forecast) -> Iterator[Row]:
    """A party that one run lacks has no seats in it."""
    old, new = (_keyed(run.seats, "party") for run in (before, after))
    for key in new | old:
        was, now = old.get(key, {}), new.get(key, {})
        yield {
            "party": (now or was)["party"],
            "before": was.get("projection", 0),
            "after": now.get("projection", 0),
            "change": now.get("projection", 0) - was.get("projection", 0),
            **{
                f"{figure}_{side}": row.get(figure, 0)
                for figure in ("median", "low", "high")
                for side, row in (("before", was), ("after", now))
            },
        }


def _chances(run: Forecast) -> dict[tuple[str, str | None], float]:
    chances = {}
    for row in records(standings(run)):
        for outcome in ("most_seats", "majority", "minority"):
            chances[outcome, row["party"]] = row[outcome]
    chances["tie", None] = row["tie"]
    if "coalitions" in run.tables:
        chances |= {
            ("coalition", r["coalition"]): r["probability"] for r in records(run.coalitions)
        }
    return {key: chance for key, chance in chances.items() if chance is not None}


def _odds(before: Forecast, after: Forecast) -> list[Row]:
    old, new = _chances(before), _chances(after)
    return [
        {
            "outcome": key[0],
            "party": key[1],
            "before": old.get(key),
            "after": new.get(key),
            "change": round(new[key] - old[key], 12) if key in old and key in new else None,
            "label_before": odds_label(old.get(key), before.config.simulations),
            "label_after": odds_label(new.get(key), after.config.simulations),
        }
        for key in new | old
    ]


def _riding(row: Row) -> Row:
    return {column: row[column] for column in ("riding_id", "riding", "region")}


def _race(before: Row, after: Row, column: str) -> Row:
    race = _riding(after) | {"before": before[column], "after": after[column]}
    for figure in ("favourite", "probability", "label"):
        race |= {f"{figure}_before": before[figure], f"{figure}_after": after[figure]}
    return race


def _inputs(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[Row]:
    for name in sorted({*before, *after}):
        was, now = before.get(name), after.get(name)
        if was != now:
            change = "changed" if was and now else "added" if now else "removed"
            yield {"file": name, "change": change, "before": was, "after": now}


def _settings(before: Forecast, after: Forecast) -> list[Row]:
    old, new = (dict(_leaves(run.config.model_dump(mode="json"))) for run in (before, after))
    return [
        {"key": key, "before": old.get(key), "after": new.get(key)}
        for key in new | old
        if old.get(key) != new.get(key)
    ]


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(value, dict):
        yield key, value
        return
    for name, part in value.items():
        yield from _leaves(part, f"{key}.{name}" if key else name)


def _renamed_warning(renamed: Sequence[tuple[Row, Row]]) -> str:
    names = listing((f"{a['riding_id']}: {a['riding']} → {b['riding']}" for a, b in renamed), 3)
    return (
        f"Ridings are matched by id, and {len(renamed):,} changed name ({names}). "
        "If the map was redrawn, the flips and calls compare different places."
    )
