"""Canada's provinces and territories, whose census codes begin every federal riding's number."""

import re
from dataclasses import dataclass

from writsim.names import name_key


@dataclass(frozen=True)
class Province:
    number: int
    code: str
    region: str  # as pollsters group them
    name: str


PROVINCES = (
    Province(10, "NL", "ATL", "Newfoundland and Labrador"),
    Province(11, "PE", "ATL", "Prince Edward Island"),
    Province(12, "NS", "ATL", "Nova Scotia"),
    Province(13, "NB", "ATL", "New Brunswick"),
    Province(24, "QC", "QC", "Quebec"),
    Province(35, "ON", "ON", "Ontario"),
    Province(46, "MB", "SKMB", "Manitoba"),
    Province(47, "SK", "SKMB", "Saskatchewan"),
    Province(48, "AB", "AB", "Alberta"),
    Province(59, "BC", "BC", "British Columbia"),
    Province(60, "YT", "NORTH", "Yukon"),
    Province(61, "NT", "NORTH", "Northwest Territories"),
    Province(62, "NU", "NORTH", "Nunavut"),
)
_BY_NUMBER = {province.number: province for province in PROVINCES}
_BY_NAME = {name_key(province.name): province for province in PROVINCES}


def province_of(riding_id: str) -> Province | None:
    return _BY_NUMBER.get(int(riding_id[:2])) if re.fullmatch("[0-9]{5}", riding_id) else None


def province_named(name: str) -> Province | None:
    return _BY_NAME.get(name_key(name))
