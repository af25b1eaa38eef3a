"""Invented elections, small enough to work out by hand."""

import pandas as pd

RIDINGS = """\
riding_id,riding,region,turnout,A,B,C
01,Élan,ON,100,45,40,15
02,Birch,ON,100,50,30,20
03,Cedar,ON,100,41,39,20
04,Dune,QC,100,30,60,10
05,Elm,QC,100,48,52,
"""
RESULTS = "riding_id,riding,region,party,votes\n" + "".join(
    f"{n},Riding {n},ON,A,{410 + 20 * n}\n{n},Riding {n},ON,B,{590 - 20 * n}\n" for n in range(9)
)
POLLS = """\
pollster,date,sample_size,A,B
Sample Firm A,2025-04-01,1000,55,45
Sample Firm B,2025-04-03,1000,40,60
"""


def from_shares(write, name="election", more="", ridings=RIDINGS):
    table = write(f"{name}.csv", ridings).name
    settings = f"name: Test\nas_of: 2025-04-01\nparties: [A, B, C]\nridings: {table}\n"
    write(f"{name}.yaml", f"{settings}simulations: 400\n{more}")
    return f"{name}.yaml"


def from_polls(write):
    write("results.csv", RESULTS)
    write("polls.csv", POLLS)
    settings = "name: Test\nparties: [A, B]\nbaseline: results.csv\npolls: {file: polls.csv}\n"
    return write("election.yaml", f"{settings}simulations: 400\n").name


def table(path):
    return pd.read_csv(path, dtype={"riding_id": str})


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
