import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from small_election import from_polls, table

WORKFLOW = Path(__file__).parent.parent / "configs/nightly.yml"


def test_actionlint_passes_it():
    if not (actionlint := shutil.which("actionlint")):
        pytest.skip("actionlint is not on PATH")
    result = subprocess.run([actionlint, WORKFLOW], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def shell(script, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "GIT_CONFIG_GLOBAL": os.devnull} | variables
    command = ["bash", "-eo", "pipefail", "-c", script]  # as GitHub runs `shell: bash`
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def night(day, limit):
    """Run the job's commands in a fresh clone. Return the step that failed and its status."""
    workflow = yaml.safe_load(WORKFLOW.read_text())
    variables = workflow["env"] | {"AS_OF": day, "MAX_SEAT_CHANGE": str(limit)}
    variables["GITHUB_STEP_SUMMARY"] = str(Path("summary.md").resolve())
    assert shell("rm -rf clone && git clone --quiet origin.git clone").returncode == 0
    for step in workflow["jobs"]["forecast"]["steps"]:
        if "run" in step and step["name"] != "Install writsim":  # the tests' own copy stands in
            result = shell(f"cd clone\n{step['run']}", **variables)
            if result.returncode:
                print(result.stderr)
                return step["name"], result.returncode
    return None


def test_it_publishes_each_night_unless_a_party_moves_too_far(write):
    from_polls(write)
    first = "git -c user.name=Test -c user.email=test@example.invalid commit -qm Start"
    assert (
        shell(f"git init -q; git add .; {first}; git clone -q --bare . origin.git").returncode == 0
    )

    assert night("2025-04-01", 1) is None
    assert night("2025-04-03", 1) == ("Compare with the last published run", 3)
    assert "### Flips" in Path("summary.md").read_text()
    assert "2025-04-03" not in shell("git -C origin.git show HEAD:history.csv").stdout
    assert night("2025-04-03", 9) is None

    shell("git clone --quiet origin.git site")
    assert set(table("site/history.csv")["as_of"]) == {"2025-04-01", "2025-04-03"}
    assert "<html" in Path("site/published/report.html").read_text()
