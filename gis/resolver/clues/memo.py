"""A cache for the resolver's inner loops, where a dictionary look-up is the cheapest call there is."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Computes each missing value once, and starts afresh when it holds `limit` of them."""

    def __init__(self, compute: Callable[[Key], Value], limit: float = 60_000) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
