"""The manual's examples run, and it names every command, option and config key."""

import json
import re
import shlex
from pathlib import Path

import click
import jsonschema
import pytest
import yaml

from writsim.cli import main
from writsim.cli.commands.init import EXAMPLES
from writsim.config.document import parse_yaml
from writsim.config.json_schema import json_schema
from writsim.config.past_elections import PastElections
from writsim.config.schema import Config
from writsim.problems import Problems

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
COMMANDS = main.list_commands(click.Context(main))


def blocks(page):
    return re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def runs_something(page):
    return any(kind in ("console", "python") for kind, _, _ in blocks(page))


@pytest.mark.parametrize("page", list(filter(runs_something, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(cli, write, page):
    for kind, name, text in blocks(page):
        if name:
            write(name, text)
        elif kind == "python":
            exec(text, {})
        elif kind == "console":
            for line in re.findall(r"^\$ writsim (.*)", text.replace("\\\n", ""), re.MULTILINE):
                assert cli(*shlex.split(line, comments=True)).exit_code == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_yaml_examples_are_configs(page):
    for kind, _, text in blocks(page):
        data = parse_yaml(text, page.name, Problems()).data if kind == "yaml" else None
        if data and "elections" in data:
            PastElections.model_validate(data)
        elif data:
            assert Config.model_validate({"parties": ["A"]} | data)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(cli, name):
    assert f"| `{name}" in MANUAL or f", `{name}" in MANUAL
    assert f"writsim {name}" in cli(name, "--help").stdout
    options = main.get_command(click.Context(main), name).params
    flags = {flag for option in options for flag in option.opts if flag.startswith("--")}
    assert {flag for flag in flags if not re.search(rf"{flag}\b", MANUAL)} == set()


@pytest.mark.parametrize("model", [Config, PastElections])
def test_every_key_is_documented(model):
    schema = model.model_json_schema()
    keys = {key for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    assert {key for key in keys if not re.search(rf"[`.]{key}\b|\b{key}: ", MANUAL)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [p.name for p in PAGES[1:] if f"(docs/{p.name})" not in PAGES[0].read_text()] == []


class EditorLoader(yaml.SafeLoader):
    """YAML 1.2, as editors read it: ON and dates are text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, form) for tag, form in kinds if "timestamp" not in tag]
        for first, kinds in yaml.SafeLoader.yaml_implicit_resolvers.items()
        if first not in tuple("oOyY")
    }


def test_the_schema_takes_every_shipped_config_and_refuses_a_slip(cli):
    assert json.loads(cli("schema").stdout) == json_schema()
    validator = jsonschema.Draft202012Validator(json_schema())
    texts = [path.read_text() for path in EXAMPLES.glob("*/election.yaml")]
    texts += [path.read_text() for path in ROOT.glob("benchmarks/reference/*.yaml")]
    texts += [text for page in PAGES for kind, _, text in blocks(page) if kind == "yaml"]
    for text in texts:
        if (data := yaml.load(text, EditorLoader)) and "elections" not in data:
            validator.validate(data)
    for slip in ({"simulatons": 5}, {"simulations": 0}, {"polls": {"method": "mean"}}):
        assert not validator.is_valid(slip)


def test_the_shell_completes_commands_and_options():
    from click.shell_completion import BashComplete

    shell = BashComplete(main, {}, "writsim", "_WRITSIM_COMPLETE")
    assert [item.value for item in shell.get_completions([], "si")] == ["simulate"]
    assert [item.value for item in shell.get_completions(["simulate"], "--dr")] == ["--draws"]
