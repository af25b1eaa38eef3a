"""Which agency's format a file is in."""

from writsim.inputs import grid
from writsim.inputs.agencies import elections_canada as federal
from writsim.inputs.agencies import elections_quebec as quebec
from writsim.inputs.agencies.count import Count, results_table
from writsim.inputs.agencies.sheet import find_table
from writsim.names import listing
from writsim.problems import InputError, Problems

_READERS = {
    federal.TABLE_12.name: federal.table_12,
    federal.FEED.name: federal.feed,
    federal.TRANSPOSITION.name: federal.transposition,
}
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte-order marks and white space


def read_count(data: bytes, name: str, problems: Problems) -> Count:
    """An agency's file as a results table. Its content tells its format, and its name does not."""
    if data.lstrip(_BEFORE_TEXT).startswith(b"{"):
        candidates = quebec.candidates(grid.decode(data, name), name, problems)
        return Count(quebec.FORMAT, results_table(candidates, name, problems))
    formats = federal.TABLE_12, federal.FEED, federal.TRANSPOSITION, federal.TABLE_11
    found = find_table(data, name, formats, problems)
    if found is None:
        raise InputError(
            f"{name}: not a file that import reads, or its header was changed. It reads "
            f"{listing([*_READERS, quebec.FORMAT])}. For any other source, make a table with the "
            "columns riding_id, riding, region, party and votes, which needs no import."
        )
    form, table = found
    if form is federal.TABLE_11:
        raise InputError(
            f"{name}: this is {form.name}, which gives turnout and winners but no candidate's "
            "votes. Import table 12 of the same election (table_tableau12.csv)."
        )
    return Count(form.name, results_table(_READERS[form.name](table), name, problems))
