"""Text that is stored or sent to programs in English, and is also shown to people in their language."""

from collections.abc import Callable, Iterable
from functools import partial

from geocordon.gis.language import _


class Said(str):
    """The English text. It keeps how it was made, so that `worded` can make it again."""

    word: Callable[[], str]


def worded(text: str) -> str:
    """Return the text in the current language. Text that was not `said` stays as it is."""
    return text.word() if isinstance(text, Said) else text


def said(message: str, /, **values: object) -> str:
    """Fill in a message that is marked with N_. A value may itself have been said."""
    return said_as(message.format(**values), partial(_fill, message, values))


def said_as(english: str, word: Callable[[], str]) -> str:
    text = Said(english)
    text.word = word
    return text


def joined(separator: str, texts: Iterable[str]) -> str:
    parts = [text for text in texts if text]
    return said_as(separator.join(parts), partial(_join, separator, parts))


def _fill(message: str, values: dict[str, object]) -> str:
    return _(
        message, **{name: each.word() if isinstance(each, Said) else each for name, each in values.items()}
    )


def _join(separator: str, parts: list[str]) -> str:
    return separator.join(map(worded, parts))
