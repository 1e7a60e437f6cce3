"""Recognising from a heading what its column holds, and whose it is."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from geocordon.data.folding import UNSPACED_SCRIPTS, fold

FACTS = tomllib.loads((Path(__file__).parent / "roles.toml").read_text(encoding="utf-8"))

SITE_KINDS = ("plant", "office")
ROLES: tuple[str, ...] = (*FACTS["roles"], "registered_id", *SITE_KINDS)
ADDRESS_PARTS = ("street", "district", "city", "state", "postcode")
ADDRESS_ROLES = ("address", *ADDRESS_PARTS)
IGNORE = "ignore"
FIRM = "firm"
OF_SITES = ("address", FIRM)  # what is required of tables whose rows are sites
PLAIN = (0, -1)  # the rank of a heading that is the very name of its role

NamedColumns = Mapping[str, str | Sequence[str]]
"""The user's own word on which headings have which role; no headings means that none has it.

Under IGNORE stand the columns, sheets and rows that the user has waived.
"""

_KINDS = {fold(word): kind for kind, words in FACTS["qualifiers"].items() for word in words.split()}
_LONGEST_QUALIFIER = max(map(len, _KINDS))
_MOST_QUALIFIERS = 4
_LONGEST_HEADING = 100
_PARTIES = ("other", "importer", "office", "maker", "exporter", "plant")  # of two, the earlier counts
_LAST = 99
_NUMBER = re.compile(r"(?<!\d)\d(?!\d)")
_BRACKET = re.compile(r"[(\[（]")
_BREAK = re.compile(
    rf"\.(?=[^\s.])|[/\n]|(?<=[{UNSPACED_SCRIPTS}]) ?(?=[A-Za-z])|(?<=[A-Za-z]) ?(?=[{UNSPACED_SCRIPTS}])"
)
_WORD = re.compile(rf"[A-Z]+(?![a-z])|[{UNSPACED_SCRIPTS}]+|[^\W\d_][^\WA-Z\d_{UNSPACED_SCRIPTS}]*")
_SAYS_ADDRESS = re.compile(
    "(.+)(?:address|addresse?s|adresse|anschrift|주소|소재지|地址|住所|所在地)|addressof(.+)"
)


class Owner(NamedTuple):
    """Columns with one owner belong together: "Plant 2 address" and "Plant 2 city"."""

    party: str = ""  # one of _PARTIES, or empty
    number: int = 0
    label: str = ""  # words that are not understood, as in "Cold store address"


class Meaning(NamedTuple):
    role: str
    owner: Owner = Owner()
    language: str = ""  # english, local, or empty
    rank: tuple[int, int] = (0, 0)  # how loosely it fits, and by which pattern; lower is better
    is_line: bool = False  # its number stands last, so "Address 2" may be the second line of one address


@lru_cache(maxsize=20_000)
def meaning_of(heading: str) -> Meaning | None:
    """Try the whole heading, then each piece outside brackets, as of a nested key or two languages."""
    if not 0 < len(heading) <= _LONGEST_HEADING:
        return None
    if role := FACTS["bare"].get(fold(heading)):
        return Meaning(role)
    if found := _recognise(heading):
        return found
    plain, *remarks = _BRACKET.split(heading)
    pieces = _BREAK.split(plain)
    for at in reversed(range(len(pieces))):
        if found := _recognise(pieces[at]):
            others = " ".join(piece for piece in pieces[:at] if not _translates(piece, found))
            return _within(found, others, " ".join(remarks))
    if said := _SAYS_ADDRESS.fullmatch(fold(plain)):
        return _within(Meaning("address"), plain, " ".join(remarks), fold(said[1] or said[2]))
    return None


def role_of(heading: str) -> str | None:
    """Return the role of a column of the maker's own."""
    meaning = meaning_of(heading)
    return meaning.role if meaning and meaning.owner.party not in ("importer", "other") else None


def roles_for(required: str) -> tuple[str, ...]:
    """Return the roles of which a table needs one. A declaration may give its firm in any way."""
    return {"address": ADDRESS_ROLES, FIRM: ("name", "id", *ADDRESS_ROLES)}.get(required, (required,))


def names_a_party(heading: str) -> bool:
    return not _kinds_in(heading).isdisjoint(_PARTIES)


def listed(names: str | Sequence[str]) -> list[str]:
    return [name for name in ([names] if isinstance(names, str) else names) if name]


def _translates(piece: str, found: Meaning) -> bool:
    return (other := _recognise(piece)) is not None and other[:2] == found[:2]


def _within(found: Meaning, context: str, remarks: str, label: str = "") -> Meaning:
    """Add what the rest of the heading says of the owner."""
    kinds = {found.owner.party, found.language} | _kinds_in(f"{context} {remarks}")
    number = found.owner.number or _number(f"{context} {remarks}")
    owner = Owner(_party(kinds), number, label or fold(context))
    return found._replace(owner=owner, language=_language(kinds), rank=(1, found.rank[1]))


def _recognise(text: str) -> Meaning | None:
    number = _number(text)
    folded = fold(_NUMBER.sub("", text, count=1))
    # A digit may be part of the core, as in "ISO2".
    if number and (whole := _cores().fullmatch(fold(text))):
        return _meaning(whole, set())
    for core, kinds in _peelings(folded):
        found = _meaning(match, kinds) if (match := _cores().fullmatch(core)) else None
        if kinds.intersection(["firm", *_PARTIES]) and (not found or found.role == "counter"):
            found = _owned(core, kinds)
        if found:
            is_line = bool(number) and fold(_BRACKET.split(text)[0]).endswith(str(number))
            return found._replace(owner=found.owner._replace(number=number), is_line=is_line)
    return Meaning("address", rank=(2, _LAST)) if folded == "location" else None


def _meaning(match: re.Match[str], kinds: set[str]) -> Meaning:
    role, _, rank = (match.lastgroup or "").rpartition("_")
    is_plain = match[0] == role and not kinds
    return Meaning(role, Owner(_party(kinds)), _language(kinds), PLAIN if is_plain else (0, int(rank)))


def _owned(core: str, kinds: set[str]) -> Meaning | None:
    """Read "Plant no.", "Plant location", "Head office" and "Manufacturer"."""
    owner = Owner(_party(kinds))
    if re.fullmatch(FACTS["owned"]["id"], core):
        return Meaning("id", owner, rank=(0, _LAST))
    if core == "location" or (not core and owner.party == "office"):
        return Meaning("address", owner, _language(kinds), (0, _LAST))
    return None if core else Meaning("name", owner, _language(kinds), (0, _LAST))


def _peelings(folded: str) -> Iterator[tuple[str, set[str]]]:
    """Yield what is left as qualifiers are taken off either end, fewest first, with their kinds."""
    layer: dict[str, set[str]] = {folded: set()}
    for _ in range(_MOST_QUALIFIERS + 1):
        yield from layer.items()
        deeper: dict[str, set[str]] = {}
        for text, kinds in layer.items():
            for size in range(min(len(text), _LONGEST_QUALIFIER), 0, -1):
                for word, rest in ((text[:size], text[size:]), (text[-size:], text[:-size])):
                    if word in _KINDS:
                        deeper.setdefault(rest, kinds | {_KINDS[word]})
        layer = deeper


def _kinds_in(text: str) -> set[str]:
    words = [fold(word) for word in _WORD.findall(text)]
    unspaced = "".join(word for word in words if not word.isascii())
    inside = [word for word in _KINDS if word in unspaced] if unspaced else []
    return {_KINDS[word] for word in [*words, *inside] if word in _KINDS}


def _number(text: str) -> int:
    return int(found[0]) if (found := _NUMBER.search(text)) else 0


def _party(kinds: set[str]) -> str:
    party = next((party for party in _PARTIES if party in kinds), "")
    return "plant" if party in ("maker", "exporter") and "plant" in kinds else party


def _language(kinds: set[str]) -> str:
    return next((language for language in ("english", "local") if language in kinds), "")


@cache
def _cores() -> re.Pattern[str]:
    return re.compile(
        "|".join(
            f"(?P<{role}_{rank}>{pattern})"
            for role, patterns in FACTS["roles"].items()
            for rank, pattern in enumerate(patterns)
        )
    )
