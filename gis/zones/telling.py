"""How the reading of a zone says what it took its input for."""

from collections.abc import Callable

Tell = Callable[[str], None]


def untold(line: str) -> None:
    pass
