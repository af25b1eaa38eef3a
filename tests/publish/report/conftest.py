import os
import shutil

import pytest
from click.testing import CliRunner

from writsim.cli import main


def run(*args):
    result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture(scope="session")
def canada(tmp_path_factory):
    """The bundled example's run and report, with the French report beside them."""
    folder = tmp_path_factory.mktemp("canada")
    run("init", folder)
    run("simulate", folder / "election.yaml", "--out", folder / "run", "--report", "--quiet")
    run("report", folder / "run", "--language", "fr", "--out", folder / "french")
    return folder / "run"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open a run's report. Any script error, alert or request for another file fails the test."""
    pages, faults = [], []

    def visit(folder, width=1280, anchor="", **options):
        address = (folder / "report.html").resolve().as_uri()
        page = browser.new_page(viewport={"width": width, "height": 844}, **options)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda alert: (faults.append(alert.message), alert.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address + anchor)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
