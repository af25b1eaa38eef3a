import os
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the installed command does
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
REFERENCE = Path(os.environ.get("WRITSIM_REFERENCE_DATA", ROOT.parent / "shared/data")).resolve()


@pytest.fixture(scope="session")
def reference():
    """The folder of real results and polls, which may not be redistributed."""
    if not REFERENCE.is_dir():
        pytest.skip("no reference data: set WRITSIM_REFERENCE_DATA")
    return REFERENCE


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in a fresh working folder, and return its path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    return write


@pytest.fixture
def cli(write):
    """Run the real command line in that folder, and check its exit status."""
    from writsim.cli import main

    def cli(*args, status=0):
        result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return cli
