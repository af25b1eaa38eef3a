import pytest

from writsim.config.load import load, parse_settings

BASE = "parties: [A, B]\nridings: r.csv\n"


def test_scalars_stay_text(write):
    config = load(write("e.yaml", "parties: [ON, NO, 01, 1.0]\nname: 2025\nridings: r.csv")).config
    assert (list(config.parties), config.name) == (["ON", "NO", "01", "1.0"], "2025")


def test_includes_and_overrides_lay_over_each_other(write):
    write("fit.yaml", "errors: {local: 4, regional: {default: 2, A: 6}}\nseed: 3")
    path = write("e.yaml", BASE + "include: fit.yaml\nerrors: {regional: {B: 1}}\nseed: 5")
    settings = parse_settings(["errors.local.A=7", "simulations=10,000", "parties.B.pooled=true"])
    config = load(path, settings).config
    assert config.errors.regional == {"default": 2, "A": 6, "B": 1}
    assert config.errors.local == {"default": 4, "A": 7}
    assert (config.seed, config.simulations, config.parties["B"].pooled) == (5, 10_000, True)
    write("other.yaml", "errors: {local: 2}")
    assert load(path, {"include": "other.yaml"}).config.errors.local == 2


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BASE + "seed: 1\nseed: 2", "line 4: 'seed' is repeated"),
        (BASE + "errors: {lcoal: 4}", "Did you mean 'local'?"),
        (BASE + "simulations: 100000001", "limit of 100,000,000"),
        (BASE + "simulations: lots", "'lots' should be a valid integer"),
        (BASE + "as_of: 03/04/2025", "day and month could be swapped"),
        (BASE + "errors: {local: nan}", "errors.local"),
        (BASE + "\tseed: 1", "line 3: not valid YAML"),
        ("parties:\n  A:\n    colour: #d71920\nridings: r.csv", "in quotes"),
        ("parties: [A, a]", "one name, repeated"),
        ("parties: {A: {pooled: true}}", "every party is pooled"),
        (f"parties: {[f'P{n}' for n in range(65)]}", "limit of 64"),
        ("ridings: r.csv", "key parties: this key is missing"),
        ("parties: [A]", "no ridings"),
        (BASE, "r.csv: no such file"),
        ("just words", "not a config"),
        (BOMB, "expands past the limit"),
        ("a: " + "[" * 21 + "]" * 21, "nested past the limit"),
        ("a: " + "[" * 50_000 + "]" * 50_000, "nest"),
        ("a: &a [*a]", "nested past the limit"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_config_is_refused_with_its_cause(cli, write, text, cause):
    assert cause in cli("check", write("e.yaml", text).name, status=2).stderr


@pytest.mark.parametrize("code", ["IND", "Independent", "Independents", "Indépendants"])
def test_independents_are_known_by_any_of_their_names(code):
    assert load({"parties": ["A", code]}).config.parties[code].independent
