import pytest

from writsim.config.publishing import parse_shift, shift_text
from writsim.config.schema import Config

ONTARIO = {"ON": {"LPC": -3, "CPC": 2.5}}


@pytest.mark.parametrize(
    "text",
    [
        "ON:LPC=-3,CPC=+2.5",
        " ON : LPC = -3 , CPC = 2.5 ",
        "ON:LPC=−3;CPC=+2,5",
        "ON:LPC=–3pts CPC=+2.5%,",
        "ON:LPC=-3,0,on:CPC=2,5",
    ],
)
def test_a_shift_as_people_type_it(text):
    assert parse_shift([text]) == ONTARIO


def test_a_region_holds_until_the_next_and_each_text_starts_as_national():
    shift = parse_shift(["A=1, Nova Scotia:Bloc Québécois=-2,B=3; QC:A=4", "B=5"])
    assert shift == {
        "national": {"A": 1, "B": 5},
        "Nova Scotia": {"Bloc Québécois": -2, "B": 3},
        "QC": {"A": 4},
    }
    assert parse_shift([shift_text(shift)]) == shift


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no points"),
        ("ON:LPC-3", "has no points"),
        ("ON:LPC=-3,CPC", "'CPC' has no points"),
        ("ON:LPC=", "not a number"),
        ("ON:LPC=nan", "not a number"),
        ("ON:LPC=1e3", "not a number"),
        ("ON:LPC=--3", "not a number"),
        ("ON:=3", "party is missing"),
        (":LPC=3", "region is missing"),
        ("LPC=101", "more than 100"),
        ("ON:LPC=1,lpc=2", "twice"),
        ("A=1," * 3000, "limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_shift_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_shift([text])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"ON": {"LPC": "-3", "CPC": "+2.5"}}, ONTARIO),
        ("ON:LPC=-3,CPC=+2.5", ONTARIO),
        (["ON:LPC=-3", "ON:CPC=+2.5"], ONTARIO),
        ({"LPC": "-3"}, {"national": {"LPC": -3}}),
    ],
)
def test_a_scenario_is_a_mapping_or_text(given, expected):
    config = Config.model_validate({"parties": ["LPC"], "scenarios": {"slump": given}})
    assert config.scenarios["slump"] == expected
