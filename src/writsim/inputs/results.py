"""The results table: a row for each candidate."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from writsim.election import Flags, Floats, Ints, Parties, Results, Texts
from writsim.inputs.cells import BLANKS, count, thousands_marks
from writsim.inputs.checks import refuse_repeats
from writsim.inputs.headers import OTHERS, Layout, find_party, party_lookup
from writsim.inputs.reader import Reader
from writsim.inputs.ridings import describe_ridings, riding_ids
from writsim.inputs.slips import LARGE_SHARE, NOT_A_PARTY, SIZEABLE_COLUMN, check_labels
from writsim.inputs.table import Table
from writsim.names import code_key, identity, listing, name_key, one_spelling
from writsim.problems import InputError

LAYOUT = Layout(
    "results",
    ("riding_id|riding",),
    ("region", "party", "votes", "candidate", "incumbent", "seats", "part_of"),
    party_counts=True,
)
UNLISTED = -1
ONE_REGION = "All"
TOTAL = re.compile(r"(?i)\b(sub)?tota(l|ls|ux)\b")
NOT_A_RUNNER = re.compile(
    r"(?i)(total|totals|turnout|majority|electors|électeurs|rejected|spoil(ed|t)|bulletins"
    r"|eligible|registered|inscrits|valid (votes|ballots)|votes valides|(votes )?rejet[eé]s"
    r"|majorité|invalid|declined|participation)(?![a-z])"
)


def read_results(
    reader: Reader, name: str, parties: Parties, party_names: Mapping[str, Sequence[str]]
) -> Results:
    """One election's count. Problems go to the reader, and the values are only good without any."""
    return results_from(results_table(reader, name, party_names), parties, party_names)


def results_table(reader: Reader, name: str, party_names: Mapping[str, Sequence[str]]) -> Table:
    """The table with a row for each candidate, even if it came with a column for each party."""
    table = reader.table(name, LAYOUT, party_names)
    if "region" not in table:
        if near := difflib.get_close_matches("region", map(name_key, table.others), 1, 0.8):
            reader.problems.add(name, f"no region column. Is {near[0]!r} a slip for it?")
        table.columns["region"] = [ONE_REGION] * len(table)
    if "party" in table and "votes" in table:
        find_candidates(table)
        return table
    if "party" in table or not table.parties:
        raise InputError(
            f"{name}: no {'votes' if 'party' in table else 'party'} column. A results table has "
            "`party` and `votes`, or a column of votes for each party in `parties`. "
            f"Its other columns: {listing(table.others, most=20) or 'none'}."
        )
    return _by_candidate(table)


def _by_candidate(wide: Table) -> Table:
    votes = wide.parties | {h: c for h, c in wide.others.items() if name_key(h) in OTHERS}
    votes |= _unlisted_votes(wide, votes)
    entries = [
        (row, party)
        for row in range(len(wide))
        for party in [p for p in votes if votes[p][row].casefold() not in BLANKS] or [min(votes)]
    ]

    def repeated(columns: Mapping[str, list[str]]) -> dict[str, list[str]]:
        return {key: [cells[row] for row, _ in entries] for key, cells in columns.items()}

    columns = repeated(
        {k: v for k, v in wide.columns.items() if k not in ("candidate", "incumbent")}
    )
    columns["party"] = [party for _, party in entries]
    columns["votes"] = [votes[party][row] for row, party in entries]
    lines = [wide.lines[row] for row, _ in entries]
    return Table(wide.name, lines, columns, {}, repeated(wide.others), wide.problems)


def _unlisted_votes(wide: Table, known: Collection[str]) -> dict[str, list[str]]:
    """Small columns of counts, as others. A large one may be votes or not, and so is refused."""

    def counts(header: str) -> Floats:
        marks = thousands_marks(texts := wide.cells(header))
        return np.nan_to_num([count(text, marks) or 0 for text in texts])

    given = np.array([counts(header) for header in known])
    found, unread, listed, in_shares = {}, [], given.sum(), (given % 1).any()
    for header, column in wide.others.items():
        if header in known or "%" in header or NOT_A_RUNNER.search(header.replace("_", " ")):
            continue
        values = counts(header)
        varies = len(set(column)) > 1 or len(column) == 1
        alike = varies and values.min() >= 0 and (in_shares or not (values % 1).any())
        if alike and 0 < values.sum() < listed and not NOT_A_PARTY.search(header):
            found[header] = column
            if 100 * values.sum() >= SIZEABLE_COLUMN * listed:
                wide.problems.add(
                    wide.name,
                    f"the column {header!r} is no listed party. If it holds votes, add it to "
                    "`parties` or head it Others. If not, delete it.",
                )
        elif values.any():
            unread.append(header)
    if unread:
        wide.problems.notes.append(
            f"{wide.name}: {listing(unread)} is not in `parties`, and so is not counted as votes."
        )
    if found:
        wide.problems.notes.append(f"{listing(found)} in {wide.name} counts as votes for others.")
    return found


def results_from(
    table: Table, parties: Parties, party_names: Mapping[str, Sequence[str]]
) -> Results:
    """An unpooled party gets its top row in a riding. All other rows count as others."""
    votes = table.counts("votes")
    for row in np.flatnonzero(np.isnan(votes)).tolist():
        if row not in table.bad_rows:
            table.add(row, "votes is blank. Give the count, or delete the row.")
    votes = np.nan_to_num(votes)
    keys = [code_key(riding) for riding in riding_ids(table)]
    _, firsts, group = np.unique(np.array(keys, object), return_index=True, return_inverse=True)
    _check_agreement(table, firsts[group])
    totals = np.bincount(group, votes)[group].astype(float)
    ridings, rows = describe_ridings(table, firsts.tolist(), totals)
    place = np.argsort(group[rows])[group]
    for row in rows[(totals[rows] == 0) & (ridings.part_of >= 0)].tolist():
        table.add(row, "this riding has no votes.")

    written = table.texts("party", required=True)
    columns = party_columns(written, parties, party_names)
    unlisted = columns == UNLISTED
    _refuse_sums(table, unlisted, rows, totals)
    _check_repeats(table, place, votes / np.maximum(totals, 1e-9))
    # Best first. A tie is settled by the party, and never by the order of the rows.
    lots = {party: identity(name_key(party)) >> 1 for party in set(written)}
    order = np.lexsort((np.array([lots[party] for party in written]), -votes, place))
    tops = order[np.unique(place[order], return_index=True)[1]]
    spelling = one_spelling(written)
    winners = [
        spelling[written[row]] if columns[row] == UNLISTED else parties.codes[columns[row]]
        for row in tops
    ]
    own = _first_of_each(order, place, columns, parties.pooled)
    shape = len(ridings), len(parties.codes)
    candidates, incumbents = np.full(shape, "", object), np.zeros(shape, bool)
    candidates[place[own], columns[own]] = table.texts("candidate")[own]
    incumbents[place[own], columns[own]] = (table.flags("incumbent") == 1)[own]
    columns = np.where(own, columns, others_column(parties, columns))
    shares = _add_up(votes[order], place[order], columns[order], shape)
    shares *= 100 / np.maximum(totals[rows], 1e-9)[:, None]
    if (strangers := unlisted & (100 * votes >= LARGE_SHARE * totals)).any() and not table.bad_rows:
        usual = ridings.regional(shares)[ridings.region_index] >= LARGE_SHARE
        doubted = np.flatnonzero(strangers).tolist()
        check_labels(table, doubted, place, usual, ~np.isnan(shares), parties, party_names)
    return Results(ridings, shares, candidates, incumbents, np.array(winners, dtype=object))


def party_columns(written: Texts, parties: Parties, names: Mapping[str, Sequence[str]]) -> Ints:
    """Each row's place on the party axis, or UNLISTED."""
    lookup = party_lookup({code: names.get(code, ()) for code in parties.codes})
    places = {code: place for place, code in enumerate(parties.codes)}
    found = {text: places.get(find_party(text, lookup) or "", UNLISTED) for text in set(written)}
    return np.array([found[text] for text in written], dtype=np.intp)


def find_candidates(table: Table) -> None:
    """Take a column headed `Name` for the candidates', if its names outnumber the ridings."""
    ridings = len(set(table.cells("riding_id" if "riding_id" in table else "riding")))
    headers = [(table.others, key) for key in table.others if name_key(key) in ("name", "nom")]
    for columns, key in [*headers, (table.columns, "riding")]:  # `Name` is first read as `riding`
        if "candidate" not in table and len(set(table.cells(key))) > 1.5 * ridings:
            table.columns["candidate"] = columns.pop(key)


def others_column(parties: Parties, columns: Ints) -> Ints:
    """Where a row goes as one of the others: its own pooled party, the last one, or nowhere."""
    pooled = np.flatnonzero(parties.pooled)
    return np.where(np.isin(columns, pooled), columns, pooled[-1] if len(pooled) else UNLISTED)


def _first_of_each(order: Ints, place: Ints, columns: Ints, pooled: Flags) -> Flags:
    listed = order[(columns[order] != UNLISTED) & ~pooled[columns[order]]]
    first = np.zeros(len(order), dtype=bool)
    cells = place[listed] * len(pooled) + columns[listed]
    first[listed[np.unique(cells, return_index=True)[1]]] = True
    return first


def _add_up(votes: Floats, place: Ints, columns: Ints, shape: tuple[int, int]) -> Floats:
    kept = columns != UNLISTED
    cells, size = place[kept] * shape[1] + columns[kept], shape[0] * shape[1]
    totals = np.bincount(cells, votes[kept], size)
    return np.where(np.bincount(cells, minlength=size) > 0, totals, np.nan).reshape(shape)


def _check_agreement(table: Table, firsts: Ints) -> None:
    """Every row of a riding must describe it in the same way."""
    for column in ("riding", "region", "seats", "part_of"):
        texts = table.texts(column)
        for row in np.flatnonzero(texts != texts[firsts]).tolist():
            if name_key(texts[row]) != name_key(first := texts[firsts[row]]):
                table.add(
                    row,
                    f"{column} is {texts[row]!r}, but line {table.lines[firsts[row]]} gives "
                    f"{first!r} for the same riding. Make them agree.",
                )


def _refuse_sums(table: Table, unlisted: Flags, rows: Ints, totals: Floats) -> None:
    """Totals and rejected ballots would otherwise pass for a party's votes, or for a riding."""
    parties = table.cells("party")
    sums = {party for party in set(parties) if NOT_A_RUNNER.match(party)}
    for row in np.flatnonzero(unlisted).tolist() if sums else ():
        if parties[row] in sums:
            table.add(row, f"{parties[row]!r} is not a party. Delete every such row.")
    names, everything, foot = riding_ids(table), totals[rows].sum(), rows.max()
    for row in rows.tolist():
        at_foot = len(rows) > 4 and row == foot
        adds_up = at_foot and abs(2 * totals[row] - everything) < 0.002 * everything
        if adds_up or TOTAL.search(f"{names[row]} {table.cells('riding')[row]}"):
            table.add(row, f"{names[row]!r} looks like a total, and not a riding. Delete it.")


def _check_repeats(table: Table, place: Ints, fractions: Floats) -> None:
    """Refuse a candidate listed twice. Unnamed fringe candidates can tie by chance."""
    sizes, names = fractions.tolist(), table.cells("candidate")
    keys = [
        (riding, party.casefold(), name.casefold() or size)
        for riding, party, name, size in zip(
            place.tolist(), table.cells("party"), names, sizes, strict=True
        )
    ]
    refuse_repeats(table, keys, ("this candidate" * (size > 0.02) for size in sizes))
