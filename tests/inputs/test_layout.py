import pytest

from writsim.election import national_ridings
from writsim.inputs.layout import read_layout
from writsim.inputs.reader import Reader

RIDINGS = national_ridings(["1", "2"], ["Côte-Nord", "Bay"])


def read(write, text):
    reader = Reader()
    table = read_layout(reader, write("tiles.csv", text).name, RIDINGS, {})
    return table.to_numpy().tolist(), reader.problems.errors


@pytest.mark.parametrize(
    "text", ["riding_id,col,row\n2,-1,4\n1,3,0\n", "Name;Y;X\ncote nord;0;3,0\nBay;4;-1\n"]
)
def test_tiles_come_back_in_the_maps_order(write, text):
    assert read(write, text) == ([["1", 3, 0], ["2", -1, 4]], [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,Bay,0,0", "line 3: line 2 has the same col and row"),
        ("2,Bay,1.5,0", "line 3: col and row must be whole numbers"),
        ("2,Bay,,0", "line 3: col and row must be whole numbers"),
        ("2,Bay,5000,0", "line 3: col and row must be whole numbers"),
        ("2,Cape,1,0", "line 3: riding 2 is 'Cape' here but 'Bay'"),
        ("3,Cape,1,0", "line 3: unknown riding '3 Cape'"),
        ("1,Côte-Nord,1,0", "line 3: Côte-Nord is also on line 2"),
        ("", "no tile for Bay"),
    ],
)
def test_a_bad_row_is_named(write, row, message):
    _, errors = read(write, f"riding_id,riding,col,row\n1,Côte-Nord,0,0\n{row}\n")
    assert message in errors[0]
