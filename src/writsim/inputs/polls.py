"""The polls table: a row for each poll's national figures, and one for each region's."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from writsim.election import NATIONAL, Days, Floats, Ints, Parties, Polls, Texts
from writsim.inputs import dates
from writsim.inputs.headers import OTHERS, Layout
from writsim.inputs.reader import Reader
from writsim.inputs.slips import (
    UNDECIDED,
    check_columns,
    no_choice_columns,
    note_unread,
    party_like_columns,
)
from writsim.inputs.table import Table
from writsim.names import listing, name_key, one_spelling, suggestion

LAYOUT = Layout("polls", ("pollster", "end|date"), ("start", "sample_size", "region", "undecided"))
LOWEST_USUAL_TOTAL, LONGEST_FIELDWORK = 70, 120
HIGHEST_TOTAL = 110  # rounding in a regional subsample can add several points


@dataclass(frozen=True)
class PollRows:
    """Every row of the table, as published, in an order that the file's does not affect."""

    polls: Polls
    undecided: Floats
    unlisted: Floats  # what the row gives parties that the config does not list
    lines: Ints
    left_out: Texts  # why, or "" for a row that counts


def read_polls(
    reader: Reader,
    name: str,
    parties: Parties,
    party_names: Mapping[str, Sequence[str]],
    *,
    find_area: Callable[[str], str | None],
    areas: Sequence[str],
    heirs: Mapping[str, int],
    as_of: datetime.date,
    date_order: str | None,
) -> PollRows:
    """`heirs` gives the party that now has the votes of each former code, by its name key."""
    table = reader.table(name, LAYOUT, party_names)
    old_codes = {
        header: heirs[name_key(header)] for header in table.others if name_key(header) in heirs
    }
    others = [header for header in party_like_columns(table) if header not in old_codes]
    abstainers = no_choice_columns(table)
    figures = table.shares([*parties.codes, *old_codes, *others, "undecided", *abstainers])
    shares, former, rest, undecided = np.split(
        figures, np.cumsum([len(parties.codes), len(old_codes), len(others)]), axis=1
    )
    for heir, column in zip(old_codes.values(), former.T, strict=True):
        given = ~np.isnan(column)
        shares[given, heir] = np.nan_to_num(shares[given, heir]) + column[given]
        table.parties.setdefault(parties.codes[heir], [""] * len(table))
    if not table.parties:
        reader.problems.add(name, f"no column for any of {listing(parties.codes)}.")
    check_columns(table, parties, others)
    _check_regions_are_read(table, areas)
    unlisted = np.nansum(rest, axis=1)
    # Refusals alone are no figure for the undecided, who are then what the row leaves.
    stated = undecided[:, [True, *(bool(UNDECIDED.match(header)) for header in abstainers)]]
    undecided = np.where(np.isnan(stated).all(axis=1), np.nan, np.nansum(undecided, axis=1))
    _check_totals(table, np.nansum(shares, axis=1) + unlisted, undecided)
    starts, ends = _field_dates(table, date_order)
    _warn_of_slips(table, shares, unlisted + np.nan_to_num(undecided), starts, ends, as_of)
    if guessed := [header for header in others if name_key(header) not in OTHERS]:
        reader.problems.notes.append(
            f"{listing(guessed)} in {name} counts as votes for others. If it is a party, add it to "
            "`parties` to let it win. If not, delete the column."
        )
    unread = table.number_columns(but=[*old_codes, *others, *abstainers])
    note_unread(table, ["sample_size"], unread)
    sizes = table.counts("sample_size")
    for row in np.flatnonzero(sizes < 10).tolist():
        table.add(row, f"sample_size is {sizes[row]:g}. Give the respondents, or leave it blank.")
    found = {text: find_area(text) for text in set(table.cells("region"))}
    hints = {text: suggestion(text, areas) for text, area in found.items() if area is None}
    for row, text in enumerate(table.cells("region") if hints else ()):
        if text in hints:
            table.add(row, f"unknown region {text!r}. {hints[text]}")
    firms = table.texts("pollster", required=True)
    spelling = one_spelling(firms[ends <= np.datetime64(as_of)])
    firms = np.array([spelling.get(firm, firm) for firm in firms], dtype=object)
    places = np.array([found[text] or "" for text in table.cells("region")], dtype=object)

    keys = np.nan_to_num(np.column_stack([figures, sizes]), nan=-1)
    keys = np.column_stack(
        [keys, _ranks(places), _ranks(firms), starts.view("i8"), ends.view("i8")]
    )
    order = np.lexsort(keys.T)
    lines = np.array(table.lines)[order]
    left_out = np.full(len(table), "", dtype=object)
    for row in np.flatnonzero((keys[order][1:] == keys[order][:-1]).all(axis=1)).tolist():
        left_out[row + 1] = f"repeats line {lines[row]}"
    left_out[ends[order] > np.datetime64(as_of)] = f"ends after {as_of}"
    polls = Polls(
        firms[order], starts[order], ends[order], sizes[order], places[order], shares[order]
    )
    return PollRows(polls, undecided[order], unlisted[order], lines, left_out)


def _warn_of_slips(
    table: Table, shares: Floats, rest: Floats, starts: Days, ends: Days, as_of: datetime.date
) -> None:
    """A dropped digit would pass for undecided voters, and a wrong year for an old poll."""
    totals, ended = np.nansum(shares, axis=1) + rest, ends <= np.datetime64(as_of)
    reported = (~np.isnan(shares)).sum(axis=1)
    usual = min(np.quantile(totals, 0.5, method="higher") - 25, LOWEST_USUAL_TOTAL)
    short = ended & (totals < usual) & (reported == reported.max())
    long = ended & ((ends - starts).astype(int) > LONGEST_FIELDWORK)
    future = (ends > np.datetime64(as_of) + 1) & (as_of == datetime.date.today())
    for rows, doubt in (
        (short, "the shares total far less than in other polls, and the rest counts as undecided"),
        (long, f"the poll ran for over {LONGEST_FIELDWORK} days"),
        (future, "the poll ends in the future, and is left out"),
    ):
        if lines := np.array(table.lines)[rows].tolist():
            table.problems.warnings.append(
                f"{table.name}, line {listing(lines)}: {doubt}. Check it."
            )


def _check_regions_are_read(table: Table, areas: Sequence[str]) -> None:
    """Without its region column, every regional row would pass for a national poll."""
    known = {name_key(area) for area in areas if not area.isdigit()} - {NATIONAL}
    for header, column in table.others.items() if "region" not in table else ():
        if named := sorted(cell for cell in set(column) if name_key(cell) in known):
            message = f"the column {header!r} holds regions ({listing(named)}). Head it `region`."
            table.problems.add(table.name, message)


def _ranks(texts: Texts) -> Ints:
    rank = {text: place for place, text in enumerate(sorted(set(texts)))}
    return np.array([rank[text] for text in texts])


def _field_dates(table: Table, order: str | None) -> tuple[Days, Days]:
    spans = {cell: dates.span(cell) for cell in set(table.cells("date"))}
    if any(spans.values()):
        pairs = [spans[cell] or ("", cell) for cell in table.cells("date")]
        given = zip(table.cells("start"), pairs, strict=True)
        table.columns["start"] = [start or first for start, (first, _) in given]
        table.columns["date"] = [last for _, last in pairs]
    days = table.dates(["start", "end", "date"], order)
    ends = np.where(np.isnat(days["end"]), days["date"], days["end"])
    starts = np.where(np.isnat(days["start"]), ends, days["start"])
    for row in np.flatnonzero(np.isnat(ends)).tolist():
        if not (table.cells("end")[row] or table.cells("date")[row]):
            table.add(row, "no date. Give `start` and `end`, or `date`.")
    for row in np.flatnonzero(ends < starts).tolist():
        table.add(row, f"the poll ends ({ends[row]}) before it starts ({starts[row]}).")
    return starts, ends


def _check_totals(table: Table, totals: Floats, undecided: Floats) -> None:
    for row in np.flatnonzero((totals <= 1.5) | (totals > HIGHEST_TOTAL)).tolist():
        if row not in table.bad_rows and table.parties:
            table.add(
                row,
                f"shares total {totals[row]:g}. Give them in points, as in the other rows, "
                f"to a total of at most {HIGHEST_TOTAL}.",
            )
    for row in np.flatnonzero(undecided > 90).tolist():
        table.add(row, f"undecided is {undecided[row]:g}, which leaves next to no one.")
