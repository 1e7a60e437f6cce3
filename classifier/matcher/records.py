"""What is compared, and the forms in which it is."""

import re
from functools import cached_property, lru_cache

from geocordon.classifier.tokens import LONGEST_ADDRESS, tokenize
from geocordon.data.folding import fold
from geocordon.data.vocabulary import read_vocabulary, standard_words

_LONGEST_NAME = 300
_APOSTROPHE = re.compile(r"['’`´]")
_INITIALS = re.compile(r"\b(?:[a-z] )+[a-z]\b")
_FIRMS = read_vocabulary("firms")
_IGNORED = frozenset(_FIRMS["ignored"].split())
_UNSPACED_FORMS = re.compile("|".join(map(re.escape, _FIRMS["unspaced"].split())))
_LONG_LEGAL_FORMS = {"coltd", "ltd", "limited", "private", "pvt", "company", "corporation", "gmbh"}
_FRAGMENTS = re.compile(r"(?i)(?:\b[a-z]{1,2} ){3}")
_FORMS = {form: word for word, forms in _FIRMS["forms"].items() for form in forms.split()} | _FIRMS[
    "numerals"
]
_TYPE_WORDS = {short: fold(word) for (_, short), word in standard_words("").items() if len(short) > 1}

_folded = lru_cache(maxsize=200_000)(fold)


class Record:
    """A firm's name and address as typed, with its country's code and the units that it is surely in."""

    def __init__(self, name: str, address: str, country: str = "", units: tuple[str, ...] = ()) -> None:
        self.name, self.address = name[:_LONGEST_NAME], address[:LONGEST_ADDRESS]
        self.country, self.units = country, units  # codes from level 1 down, empty where unknown

    @cached_property
    def name_words(self) -> list[str]:
        """Without the legal form, unless there is nothing else."""
        name = _UNSPACED_FORMS.sub(" ", self.name)
        words = _INITIALS.sub(lambda run: run[0].replace(" ", ""), " ".join(_words(name))).split()
        return [_name_word(word) for word in words if word not in _IGNORED] or words

    @cached_property
    def name_text(self) -> str:
        return " ".join(self.name_words)

    @cached_property
    def name_letters(self) -> str:
        return "".join(self.name_words)

    @cached_property
    def address_words(self) -> list[str]:
        return address_words(self.address)

    @cached_property
    def address_text(self) -> str:
        return " ".join(self.address_words)

    @cached_property
    def address_letters(self) -> str:
        """Without spaces, which people put in and leave out at will."""
        return "".join(self.address_words)


def respaced(record: Record, other: Record) -> Record:
    """Mend a name that is in fragments, as text copied from a PDF may be, by the other name's words."""
    if not _FRAGMENTS.search(record.name):
        return record
    words = {word for word in _words(other.name) if len(word) > 2} | _LONG_LEGAL_FORMS
    parts = re.split(f"({'|'.join(sorted(words, key=lambda word: (-len(word), word)))})", fold(record.name))
    mended = Record(" ".join(parts), record.address, record.country, record.units)
    shared = set(other.name_words).intersection
    return mended if len(shared(mended.name_words)) > len(shared(record.name_words)) else record


def address_words(text: str) -> list[str]:
    """Return folded words, with type words in full and numbers without leading zeros."""
    return [_address_word(word) for word in _words(text)]


def _words(text: str) -> list[str]:
    return list(filter(None, map(_folded, tokenize(_APOSTROPHE.sub("", text)).words)))


@lru_cache(maxsize=200_000)
def _address_word(word: str) -> str:
    return _TYPE_WORDS.get(word) or word.lstrip("0") or "0"


def _name_word(word: str) -> str:
    single = word.removesuffix("s") if len(word) > 3 else word
    return str(_FORMS.get(single) or _FORMS.get(word) or single.lstrip("0") or "0")
