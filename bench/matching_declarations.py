"""What retyped declarations find in a real register, for firms that are in it and firms that are not.

python bench/matching_declarations.py REGISTER [DECLARATIONS]

The retyping here shares no code with that which the matcher was trained on.
"""

import re
import string
import sys
from collections import Counter
from pathlib import Path
from random import Random

from scratch import scratch_database

from geocordon.cli.terminal import echo_table
from geocordon.data.folding import fold
from geocordon.gis.matching import Declaration, Match, match_declarations
from geocordon.gis.registers import import_register
from geocordon.gis.tables import read_table, write_table

SHORT = {
    **{"road": "Rd", "street": "St.", "avenue": "Ave", "drive": "Dr", "building": "Bldg", "floor": "Fl"},
    **{
        "district": "Dist.",
        "province": "Prov.",
        "industrial": "Ind.",
        "suite": "Ste",
        "north": "N",
        "south": "S",
    },
    **{"international": "Int'l", "manufacturing": "Mfg", "technology": "Tech", "company": "Co", "and": "&"},
}
SUFFIX = re.compile(r"([ ,.]+(co|ltd|limited|inc|llc|corp|corporation|company|gmbh|pvt|ag|s\.?a))+\.?$", re.I)


def slip(text: str, rng: Random) -> str:
    letters = [at for at, mark in enumerate(text[:-1]) if mark.isalpha()]
    if len(letters) < 4:
        return text
    at = rng.choice(letters)
    typed = rng.choice(("", text[at] * 2, rng.choice(string.ascii_lowercase)))
    swapped = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    return swapped if rng.random() < 0.25 else text[:at] + typed + text[at + 1 :]


def retype(firm: Declaration, rng: Random) -> Declaration:
    """Half the time each: change the legal suffix, drop a part, and abbreviate and mistype each text."""
    name, parts = firm.name, firm.address.split(",")
    if rng.random() < 0.5:
        name = SUFFIX.sub("", name) + rng.choice(("", " Ltd", " Co., Ltd.", " Inc.", " Limited", " Corp"))
    if len(parts) > 2 and rng.random() < 0.5:
        del parts[rng.randrange(len(parts))]
    texts = [name, ",".join(parts)]
    for at, text in enumerate(texts):
        if rng.random() < 0.5:
            text = re.sub(r"[A-Za-z]+", lambda word: SHORT.get(word[0].lower(), word[0]), text)
        texts[at] = slip(text, rng) if rng.random() < 0.5 else text
    return Declaration(*(map(str.upper, texts) if rng.random() < 0.4 else texts), firm.country)


def outcome(match: Match, key: str, firm: Declaration) -> str:
    if match.firm is None:
        return "no match: fits several firms" if match.note.startswith("Fits") else "no match"
    if match.firm.id == key:
        return "its own id"
    is_twin = fold(SUFFIX.sub("", match.firm.name)) == fold(SUFFIX.sub("", firm.name))
    return "another id of the same name" if is_twin else "another name"


def main(path: Path, count: int = 5000) -> None:
    table, rng = read_table(path), Random(1)
    firms = [
        Declaration(name, *place) for name, place in zip(table.values("name"), table.addresses(), strict=True)
    ]
    keyed = [(str(at), firm) for at, firm in enumerate(firms, 1) if firm.name]
    rng.shuffle(keyed)
    left_out = len(keyed) // 40
    groups = {"Registered": keyed[left_out:][:count], "Not registered": keyed[:left_out]}
    tallies = {}
    with scratch_database() as database:
        register = database.cache.parent / "register.csv"
        write_table(
            register,
            ("id", "name", "address", "country"),
            ((key, *firm[:3]) for key, firm in keyed[left_out:]),
        )
        import_register(database, register)
        for group, members in groups.items():
            matches = match_declarations(database, [retype(firm, rng) for _, firm in members])
            tallies[group] = Counter(
                outcome(match, *each) for match, each in zip(matches, members, strict=True)
            )
    rows = [
        (f"{group} ({tally.total():,})", name, f"{number / tally.total():.2%}")
        for group, tally in tallies.items()
        for name, number in tally.most_common()
    ]
    echo_table(("Firm", "Found", "Share"), rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
