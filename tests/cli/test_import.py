import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import pytest
from agency_samples import TABLE_12


class Agency(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = b"<html>Back soon</html>" if self.path == "/page" else TABLE_12.encode()
        if self.path == "/stall":
            self.server.finished.wait(10)
            return
        targets = {"/moved": "/file", "/ftp": f"ftp://127.0.0.1:{self.server.server_port}/file"}
        self.send_response(302 if self.path in targets else 404 if self.path == "/gone" else 200)
        if self.path in targets:
            self.send_header("Location", targets[self.path])
        sizes = {"/cut": len(body) + 1, "/huge": 10**9}
        if self.path != "/unsized":
            self.send_header("Content-Length", str(sizes.get(self.path, len(body))))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """A loopback server, at which every test here points the federal address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Agency) as server:
        server.asked, server.finished = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("WRITSIM_BASE_URL", server.url)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("year", "folder"),
    [
        (2015, "ovr2015app/41"),
        (2019, "ovr2019app/51"),
        (2021, "ovr2021app/53"),
        (2025, "ovrGE45/62"),
    ],
)
def test_a_year_downloads_its_table_12(cli, server, year, folder):
    cli("import", year, "--out", "results.csv")
    assert server.asked == [f"/{folder}/data_donnees/table_tableau12.csv"]
    assert pd.read_csv("results.csv")["votes"].sum() == 20_000


@pytest.mark.parametrize("path", ["/moved", "/unsized", "/résultats 1.csv"])
def test_a_url_gives_what_the_file_does(cli, write, server, path):
    cli("import", server.url + path, "--out", "a.csv")
    cli("import", write("table.csv", TABLE_12), "--out", "b.csv")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/gone", "error 404"),
        ("/cut", "cut short"),
        ("/huge", "limit of 100 MB"),
        ("/page", "not a file that import reads"),
        ("/ftp", "unknown url type: ftp"),
    ],
)
def test_a_failed_download_keeps_the_old_table(cli, write, server, path, message):
    old = write("results.csv", "old")
    assert message in cli("import", server.url + path, "--out", old, status=2).stderr
    assert old.read_text() == "old"


def test_a_download_of_unstated_size_stops_at_the_limit(cli, server, monkeypatch):
    monkeypatch.setattr("writsim.limits.TABLE_BYTES", 100)
    result = cli("import", f"{server.url}/unsized", "--out", "a.csv", status=2)
    assert "larger than the limit" in result.stderr


def test_a_silent_server_times_out(cli, server):
    result = cli("import", f"{server.url}/stall", "--out", "a.csv", "--timeout", 0.1, status=2)
    assert "within 0.1 seconds" in result.stderr


def test_offline_is_said_plainly(cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and never listening
        base = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        result = cli("import", 2021, "--base-url", base, "--out", "a.csv", status=2)
    assert "Check that you are online" in result.stderr


def test_other_schemes_and_years_are_refused_without_a_request(cli, write, server):
    local = write("table.csv", TABLE_12).as_uri()
    assert "only http://" in cli("import", local, "--out", "a.csv", status=2).stderr
    assert "2015, 2019, 2021, 2025" in cli("import", 2011, "--out", "a.csv", status=2).stderr
    assert server.asked == []


def test_the_source_is_never_overwritten_and_strict_writes_nothing(cli, write):
    source = write("table.csv", TABLE_12)
    assert "is an input" in cli("import", source, "--out", source, status=2).stderr
    assert "no riding in NL" in cli("import", source, "--out", "a.csv", "--strict", status=3).stderr
    assert not Path("a.csv").exists()


def federal(*seats, **more):
    return {**dict(zip(["LPC", "CPC", "NDP", "BQ", "GPC"], seats, strict=False)), **more}


@pytest.mark.parametrize(
    ("file", "known", "seats"),
    [
        ("canada/official/2006-table_tableau12.csv", "2006", federal(103, 124, 29, 51, IND=1)),
        ("canada/official/2011-table_tableau12.csv", "2011", federal(34, 166, 103, 4, 1)),
        ("canada/official/2015-table_tableau12.csv", "2015", federal(184, 99, 44, 10, 1)),
        ("canada/official/2019-table_tableau12.csv", "2019", federal(157, 121, 24, 32, 3, IND=1)),
        ("canada/official/2021-table_tableau12.csv", "2021", federal(160, 119, 25, 32, 2)),
        ("canada/official/2025-EventResults.txt", "2025", federal(169, 144, 7, 22, 1)),
        (
            "canada/official/2011-TRANSPOSITION_338FED.csv",
            "2011-on-2015-map",
            federal(36, 188, 109, 4, 1),
        ),
        ("quebec/official/2022-resultats.json", "2022", {"CAQ": 90, "PLQ": 21, "QS": 11, "PQ": 3}),
    ],
)
def test_official_files_give_the_known_results(cli, reference, file, known, seats):
    cli("import", reference / file, "--out", "results.csv", "--strict")
    ours = pd.read_csv("results.csv")
    winners = ours.loc[ours.groupby("riding_id")["votes"].idxmax(), "party"]
    assert winners.value_counts().to_dict() == seats

    theirs = pd.read_csv((reference / file).parents[1] / "results" / f"{known}.csv")
    ours.loc[~ours["party"].isin(theirs["party"]), "party"] = "OTH"
    unpublished = {"2006": ["riding_id"], "2025": ["incumbent"]}.get(known, [])
    columns = theirs.columns.drop(unpublished)

    def rows(table):
        return sorted(table[columns].to_csv(index=False).replace("  ", " ").splitlines())

    assert rows(ours) == rows(theirs)


def test_table_11_is_refused_for_what_it_is(cli, reference):
    file = reference / "canada/official/2021-table_tableau11.csv"
    assert "Import table 12" in cli("import", file, "--out", "a.csv", status=2).stderr
