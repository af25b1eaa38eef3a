"""Canada's federal parties, under the `English/French` labels that Elections Canada prints."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from writsim.inputs.agencies.party_codes import INDEPENDENT, OTHERS, initials, unique_codes
from writsim.names import name_key

# A label that is the same in both languages is given once.
_LABELS = {
    "LPC": ["Liberal/Libéral"],
    "CPC": ["Conservative/Conservateur"],
    "NDP": ["NDP-New Democratic Party/NPD-Nouveau Parti démocratique", "N.D.P./N.P.D."],
    "BQ": ["Bloc Québécois"],
    "GPC": ["Green Party/Parti Vert"],
    "PPC": ["People's Party - PPC/Parti populaire - PPC", "People's Party/Parti populaire"],
    INDEPENDENT: [
        "Independent/Indépendant",
        "Independent/Indépendant(e)",
        "No Affiliation/Aucune appartenance",
    ],
    OTHERS: ["Other/Autre"],
    "APP": [
        "Animal Protection Party/Parti Protection Animaux",
        "Animal Alliance/Environment Voters/Animal Alliance/Environment Voters",
        "AACEV Party of Canada",
    ],
    "ATN": ["ATN/ADN"],
    "BRDG": ["The Bridge/Le Lien"],
    "CAN": ["Canada Party/Parti Canada"],
    "CAP": ["Canadian Action/Action canadienne", "CAP/PAC"],
    "CENT": ["Centrist/Centriste"],
    "CFF": ["CFF - Canada's Fourth Front/QFC - Quatrième front du Canada"],
    "CFP": ["CFP/PAC"],
    "CHP": ["Christian Heritage Party/Parti de l'Héritage Chrétien", "CHP Canada/PHC Canada"],
    "COMM": ["Communist/Communiste"],
    "DAP": ["Democratic Advancement/Avancement de la Démocratie"],
    "FD": ["Forces et Démocratie - Allier les forces de nos régions"],
    "FPNP": ["FPNP"],
    "FREE": ["Free Party Canada/Parti Libre Canada"],
    "LBT": ["Libertarian/Libertarien"],
    "MAV": ["Maverick Party"],
    "MJ": ["Marijuana Party/Parti Marijuana", "Radical Marijuana"],
    "ML": ["Marxist-Leninist/Marxiste-Léniniste", "ML"],
    "NAT": ["Nationalist/Nationaliste"],
    "NCA": ["National Citizens Alliance/Alliance Nationale Citoyens"],
    "PACT": ["PACT/PRCT"],
    "PATR": ["Parti Patriote"],
    "PCP": ["PC Party/Parti PC"],
    "PIQ": ["Pour l'Indépendance du Québec"],
    "PIR": ["Pirate Party/Parti Pirate", "Pirate"],
    "RHIN": ["Parti Rhinocéros Party", "Rhinoceros/Rhinocéros"],
    "SCC": ["Stop Climate Change/Arrêtonslechangementclimatique"],
    "SEN": ["Seniors Party/Parti des aînés"],
    "UNI": ["United Party/Parti Uni"],
    "UP": ["United Party of Canada (UP)/Parti Uni du Canada (UP)"],
    "UPC": ["UPC"],
    "VCP": ["VCP/CAC"],
    "WBP": ["WBP"],
}
_CODES = {
    label if "/" in label else f"{label}/{label}": code
    for code, labels in _LABELS.items()
    for label in labels
}
_KEYS = {name_key(label) for label in _CODES}
_LONGEST_LABEL = max(len(label.split()) for label in _CODES)


def english(label: str) -> str:
    """The first half of a bilingual label."""
    parts = label.split("/")
    return "/".join(parts[: max(len(parts) // 2, 1)]).strip()


def party_codes(names: Iterable[str]) -> dict[str, str]:
    """A code for each party's English name. A party that is not listed gets its initials."""
    known = {name_key(english(label)): code for label, code in _CODES.items()}
    keys = {name: name_key(name) for name in sorted(set(names))}
    new = {key: initials(name) for name, key in keys.items() if key not in known}
    codes = known | unique_codes(new, _LABELS)
    return {name: codes[key] for name, key in keys.items()}


def split_candidates(cells: Sequence[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Each `Name ** Party/Parti` cell as a name and a party, and the parties that were inferred.

    Only a space parts the name from the party. So a party that is not listed is taken to be the
    words that end the English half for all its candidates. A cell with no party gives "".
    """
    found = {cell: _split_known(cell) for cell in cells}
    unknown: dict[str, list[str]] = {}
    for cell, split in found.items():
        if split is None and "/" in cell:
            unknown.setdefault(cell.partition("/")[2], []).append(cell)
    inferred = []
    for french, group in unknown.items():
        fronts = [cell.partition("/")[0].replace("**", " ** ").split() for cell in group]
        size = _party_words(fronts, french.split())
        for cell, words in zip(group, fronts, strict=True):
            found[cell] = _name(words[: len(words) - size]), " ".join(words[len(words) - size :])
        inferred.append(" ".join(fronts[0][len(fronts[0]) - size :]))
    return [found[cell] or (cell, "") for cell in cells], inferred


def _split_known(cell: str) -> tuple[str, str] | None:
    words = cell.replace("**", " ** ").split()
    for size in range(min(_LONGEST_LABEL, len(words) - 1), 0, -1):
        label = " ".join(words[-size:])
        if label[0].isalpha() and "/" in label and name_key(label) in _KEYS:
            return _name(words[:-size]), english(label)
    return None


def _party_words(fronts: Sequence[Sequence[str]], french: list[str]) -> int:
    """How many words at the end of every candidate's English half are the party's name."""
    from_the_end = zip(*map(reversed, fronts), strict=False)
    shared = [same[0] for same in takewhile(lambda words: len(set(words)) == 1, from_the_end)][::-1]
    if "**" in fronts[0]:
        return min(len(shared), list(fronts[0][::-1]).index("**"))
    if french and shared[-len(french) :] == french:
        return len(french)
    return min(len(shared), max(min(map(len, fronts)) - 2, 1))  # a person has two names or more


def _name(words: Iterable[str]) -> str:
    return " ".join(word for word in words if word != "**")
