"""An address as labelled pieces of text."""

import re
from typing import NamedTuple

from geocordon.classifier.labels import AREA_LABELS
from geocordon.classifier.tokens import Tokens, tokenize

_LABEL = re.compile(r"<(\w+)>")
_WORD = re.compile(r"[^\W_]")
_SPACES = re.compile(r" {2,}|\( *\)")


class Piece(NamedTuple):
    text: str
    label: str


Component = list[Piece]


class Writing(NamedTuple):
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def labelled(self) -> tuple[Tokens, list[str]]:
        """Return the words and their labels. Words run together are an area if any of them is."""
        tokens = tokenize(self.text)
        by_character = [label for text, label in self.pieces for _ in text]
        labels, end = [], 0
        for gap, word in zip(tokens.gaps, tokens.words, strict=False):
            start, end = end + len(gap), end + len(gap) + len(word)
            label = by_character[start]
            if label != by_character[end - 1]:
                label = next((other for other in by_character[start:end] if other in AREA_LABELS), label)
            labels.append(label)
        return tokens, labels


def read_components(marked: str) -> list[Component]:
    """Split an expanded template into those of its components that have any words."""
    components, label = [], "other"
    for part in marked.split(";"):
        texts = _LABEL.split(part)
        pieces: Component = []
        for text, label in zip(texts[::2], [label, *texts[1::2]], strict=True):  # noqa: B020
            if not pieces:
                text = text.lstrip(" \t-/")
            elif pieces[-1].text[-1] in " \t":
                text = text.lstrip(" ")
            if text := _SPACES.sub(" ", text):
                pieces.append(Piece(text, label))
        while pieces and not pieces[-1].text.strip(" \t-/"):
            pieces.pop()
        if any(_WORD.search(piece.text) for piece in pieces):
            components.append([*pieces[:-1], Piece(pieces[-1].text.rstrip(" \t-/"), pieces[-1].label)])
    return components


def mark(components: list[Component]) -> str:
    return ";".join("".join(f"<{label}>{text}" for text, label in component) for component in components)
