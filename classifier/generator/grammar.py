"""Expanding the rules of a template; `data/templates/common.toml` explains their notation."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

Facts = Mapping[str, Callable[[], str]]

_MARKUP = re.compile(r"(\[[^\]]*\]|\{[^}]*\})")
_WEIGHT = re.compile(r"(?:([\d.]+)\*)?(.*)")
_RANGE = re.compile(r"(\d+)-(\d+)")


class _Slot(NamedTuple):
    name: str
    chance: float
    numbers: range | None


class _Choice(NamedTuple):
    alternatives: tuple[tuple[str | _Slot | _Choice, ...], ...]
    weights: tuple[float, ...]  # cumulative


class Grammar:
    def __init__(self, rules: Mapping[str, str | list[str]]) -> None:
        self._rules = {
            name: _words(rule) if isinstance(rule, str) else _choice(tuple(rule))
            for name, rule in rules.items()
        }

    def __contains__(self, rule: str) -> bool:
        return rule in self._rules

    def expand(self, rule: str, rng: Random, facts: Facts, variety: float = 1.0) -> str:
        """Expand a rule. With no variety, the first alternatives are taken and no slot is left out."""
        return self._expand(self._rules[rule], rng, facts, variety)

    def fill(self, text: str, rng: Random, variety: float = 1.0) -> str:
        return self._expand(_choice((text,)), rng, {}, variety)

    def _expand(self, choice: _Choice, rng: Random, facts: Facts, variety: float) -> str:
        parts = choice.alternatives[0]
        if len(choice.weights) > 1 and rng.random() < variety:
            parts = rng.choices(choice.alternatives, cum_weights=choice.weights)[0]
        text = ""
        for part in parts:
            if isinstance(part, str):
                text += part
            elif isinstance(part, _Choice):
                text += self._expand(part, rng, facts, variety)
            elif part.chance < 1 and rng.random() < (1 - part.chance) * variety:
                continue
            elif part.numbers:
                text += str(part.numbers[int(rng.random() ** 2 * len(part.numbers))])
            elif part.name in facts:
                text += facts[part.name]()
            else:
                text += self._expand(self._rules[part.name], rng, facts, variety)
        return text


@cache
def _words(words: str) -> _Choice:
    return _choice(tuple(word.replace("_", " ") for word in words.split()))


@cache
def _choice(alternatives: tuple[str, ...]) -> _Choice:
    weighted = [_WEIGHT.findall(alternative)[0] for alternative in alternatives]
    return _Choice(
        tuple(tuple(_part(part) for part in _MARKUP.split(text) if part) for _, text in weighted),
        tuple(accumulate(float(weight or 1) for weight, _ in weighted)),
    )


def _part(text: str) -> str | _Slot | _Choice:
    if text[0] == "[":
        return _choice(tuple(text[1:-1].split("|")))
    if text[0] != "{":
        return text
    name, _, percent = text[1:-1].partition("?")
    ends = _RANGE.fullmatch(name)
    return _Slot(name, int(percent or 100) / 100, range(int(ends[1]), int(ends[2]) + 1) if ends else None)
