"""The language in which officials read. A language is one gettext file in data/languages.

Only what is shown is translated. What is stored, and what programs read, stays in English.
"""

import gettext
import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import geocordon.data
from geocordon.gis.errors import GeocordonError

ENGLISH = "en"
FOLDER = Path(geocordon.data.__file__).with_name("languages")

_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_reader_language: Callable[[], str | None] = lambda: None  # noqa: E731


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))


def current_language() -> str:
    return _chosen.get() or _reader_language() or _known(os.environ.get("GEOCORDON_LANGUAGE") or ENGLISH)


def follow_reader(ask: Callable[[], str | None]) -> None:
    """Have a server with many readers say whose language holds, wherever `speaking` has not."""
    global _reader_language
    _reader_language = ask


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word messages in this language, in this thread."""
    before = _chosen.set(_known(language))
    try:
        yield
    finally:
        _chosen.reset(before)


def _(message: str, /, **values: object) -> str:
    """Return the message in the current language, with its {names} filled in."""
    translated = _translations(current_language()).gettext(message) if message else ""
    return translated.format(**values) if values else translated


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Return the message that fits the count, which it may hold as {count}."""
    return _translations(current_language()).ngettext(one, many, count).format(count=count, **values)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message that is translated later, when it is shown."""
    return message


@cache
def _known(language: str) -> str:
    code = language.replace("-", "_").partition("_")[0].lower()  # ko-KR and ko_KR.UTF-8 are ko
    if code not in languages():
        raise GeocordonError(f"there is no language {language}; choose from {', '.join(languages())}")
    return code


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
