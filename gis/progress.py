"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the step's name, how much of it is done, and its total."""


def silent(step: str, done: int, total: int) -> None:
    """Report nothing."""
