"""The first family: string similarity, by characters, by trigram vectors and by words, each from 0 to 1."""

import math

from rapidfuzz import fuzz
from rapidfuzz.distance import JaroWinkler

from geocordon.classifier.matcher.records import Record
from geocordon.data.folding import fold


def compare_names(first: Record, second: Record) -> tuple[float, ...]:
    letters = first.name_letters, second.name_letters
    # Stray spaces hide a legal form, so the names are also compared whole.
    edits = max(fuzz.ratio(*letters), fuzz.ratio(fold(first.name), fold(second.name)))
    words = fuzz.token_set_ratio(first.name_text, second.name_text)
    return edits / 100, JaroWinkler.similarity(*letters), words / 100


def compare_addresses(first: Record, second: Record) -> tuple[float, ...]:
    ours, theirs = _trigrams(first.address_letters), _trigrams(second.address_letters)
    shared = len(ours & theirs)
    cosine = shared / math.sqrt(len(ours) * len(theirs) or 1)
    overlap = shared / (min(len(ours), len(theirs)) or 1)
    return cosine, overlap, fuzz.token_set_ratio(first.address_text, second.address_text) / 100


def _trigrams(text: str) -> set[str]:
    return {text[at : at + 3] for at in range(len(text) - 2)}
