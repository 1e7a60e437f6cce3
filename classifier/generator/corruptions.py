"""What people do to an address as they type it."""

import re
from collections import defaultdict
from collections.abc import Callable
from random import Random

from geocordon.classifier.generator.areas import syllables
from geocordon.classifier.generator.naming import Namer
from geocordon.classifier.generator.typos import mistype
from geocordon.classifier.generator.writing import Component, Piece, Writing
from geocordon.classifier.labels import AREA_LABELS
from geocordon.data.templates import template_for
from geocordon.data.vocabulary import standard_words

_LETTERS = re.compile(r"([^\W\d_]+)(\.?)")
_NAMES = AREA_LABELS | {"street_name", "park"}
_ESSENTIAL = frozenset({"house_number", "block", "street_name"})
_SEPARATORS = {
    (", ",): 48,
    (" ",): 24,
    (",",): 3,
    (" ,",): 2,
    (", ", ", ", " "): 10,
    (", ", ", ", ",", ",", " ", " ", "  ", ",, ", ". ", " - ", " , ", "，"): 12,
    (", ", ", ", ",", ""): 2,  # lines that were joined with nothing between them
    ("\n", "; ", " / ", "  "): 1,
}


class Typist:
    def __init__(self, country: str, namer: Namer) -> None:
        template = template_for(country)
        self._namer = namer
        self._split: float = template["split"]
        self._synonyms: dict[str, list[str]] = {
            word.upper(): words.split() for words in template["synonyms"] for word in words.split()
        }
        self._standard = standard_words(country)
        self._abbreviations = defaultdict(list)
        for (label, short), word in self._standard.items():
            if not word.isdigit():
                self._abbreviations[label, word].append(short.capitalize())

    def retell(self, premises: list[Component], rng: Random, noise: float) -> list[Component]:
        """Drop, move, shorten and reword the components that lie below the units."""
        kept = [
            [self._reword(piece, rng, noise) for piece in component]
            for component in premises
            if rng.random() >= noise * (0.02 if any(label in _ESSENTIAL for _, label in component) else 0.1)
        ]
        if len(kept) > 1 and rng.random() < 0.06 * noise:
            kept.insert(rng.randrange(len(kept)), kept.pop(rng.randrange(len(kept))))
        if kept and rng.random() < 0.03 * noise:
            kept[-1] = _cut(kept[-1], rng.randint(4, 25))
        return kept

    def type(self, components: list[Component], rng: Random, noise: float) -> Writing:
        if len(components) > 1 and rng.random() < 0.03 * noise:
            at = rng.randrange(len(components))
            components = [*components[: at + 1], *components[max(0, at - rng.randrange(3)) :]]
        pieces = _joined(components, rng, noise)
        slips = rng.choices((0, 0.04, 0.2), (70, 25, 5))[0] * noise
        pieces = [self._slip(piece, rng, noise, slips) for piece in pieces]
        if rng.random() < 0.03 * noise:
            pieces = _cut(pieces, rng.randint(30, 100))
        if rng.random() < 0.4 * noise:
            case: Callable[[str], str] = str.upper if rng.random() < 0.85 else str.lower
            pieces = [Piece(case(text), label) for text, label in pieces]
        return Writing(pieces)

    def _reword(self, piece: Piece, rng: Random, noise: float) -> Piece:
        def reword(found: re.Match[str]) -> str:
            word = found[1].upper()
            if (shorts := self._abbreviations.get((label, word))) and rng.random() < 0.33 * noise:
                return (shorts[0] if rng.random() < 0.75 else rng.choice(shorts)) + rng.choice(("", "."))
            if (full := self._standard.get((label, word.lower()))) and rng.random() < 0.15 * noise:
                return full.title()
            if word in self._synonyms and label != "street_name" and rng.random() < 0.06 * noise:
                return rng.choice(self._synonyms[word])
            return found[0]

        text, label = piece
        if label == "number_sign" and text[-1] in " ." and rng.random() < 0.15 * noise:
            return Piece("", label)
        if label == "street_name" and rng.random() < 0.1 * noise:
            return Piece(self._namer.respell(text.rstrip(), rng) + text[len(text.rstrip()) :], label)
        return Piece(_LETTERS.sub(reword, text), label)

    def _slip(self, piece: Piece, rng: Random, noise: float, slips: float) -> Piece:
        text, label = piece
        if label in _NAMES and rng.random() < self._split * noise:
            first, space, rest = text.partition(" ")
            text = (
                rng.choice("   -").join(part[:1].upper() + part[1:] for part in syllables(first))
                + space
                + rest
            )
        if slips and label != "postcode":
            if rng.random() < slips:
                text = mistype(text, rng)
            if rng.random() < slips / 3:
                text = re.sub(r"(?<!\d)[ ,]+", "", text, count=1)
        return Piece(text, label)


def _joined(components: list[Component], rng: Random, noise: float) -> list[Piece]:
    separators = (
        rng.choices(list(_SEPARATORS), list(_SEPARATORS.values()))[0] if rng.random() < noise else (", ",)
    )
    wide = rng.choice((" ", "  ", "  "))
    pieces = []
    for component in components:
        pieces += [Piece(text.replace("\t", wide), label) for text, label in component]
        pieces.append(Piece(rng.choice(separators), "other"))
    return pieces[:-1]


def _cut(pieces: list[Piece], length: int) -> list[Piece]:
    """Keep as many characters as a form's field would."""
    kept = []
    for text, label in pieces:
        if length > 0:
            kept.append(Piece(text[:length], label))
        length -= len(text)
    return kept
