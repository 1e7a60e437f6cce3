"""Whether a firm's products are a measure's. Words can say yes; only an official's mapping says no."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from geocordon.gis.incidents.plan import ProductMapping

Match = Literal["yes", "unknown", "no"]
MATCHES: tuple[Match, ...] = ("yes", "unknown", "no")


class ProductMatcher:
    def __init__(self, mappings: Iterable[ProductMapping]) -> None:
        self._rulings = {mapping_key(mapping): mapping.matches for mapping in mappings}

    def match(self, text: str, products: Sequence[str], codes: Sequence[str] = ()) -> Match:
        """No needs a ruling against each of the firm's products for each of the measure's."""
        if not products:
            return "unknown" if codes else "yes"
        found = {self._match(item, product) for item in items(text) or [""] for product in products}
        return min(found, key=MATCHES.index)

    def _match(self, item: str, product: str) -> Match:
        item, product = _words(item), _words(product)
        if (ruling := self._rulings.get((item, product))) is not None:
            return "yes" if ruling else "no"
        return "yes" if any(sign in item for sign in _signs(product)) else "unknown"


def group_codes(products: Sequence[str]) -> tuple[str, ...]:
    """Return the HS codes of these product groups, or none if any product has no known codes."""
    found = [[code for group in _groups(_words(each)) for code in group["hs"]] for each in products]
    return tuple(sorted({code for codes in found for code in codes})) if all(found) else ()


def items(text: str) -> list[str]:
    """Return the products of a site, whose rows in a register are joined by semicolons."""
    return [item.strip() for item in text.split(";") if item.strip()]


def mapping_key(mapping: ProductMapping) -> tuple[str, str]:
    return _words(mapping.text), _words(mapping.product)


def same_product(first: str, second: str) -> bool:
    return _words(first) == _words(second)


@lru_cache(maxsize=100_000)
def _words(text: str) -> str:
    """Return the words in the singular, each between spaces, so that `in` finds whole words only."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold())
    return f" {' '.join(word.removesuffix('s') for word in words)} " if words else text


@lru_cache(maxsize=1000)
def _signs(product: str) -> list[str]:
    if product in map(_words, _vocabulary()["everything"]):
        return [""]
    groups = _groups(product)
    groups += [
        inner for group in groups for name in group.get("holds", ()) for inner in _groups(_words(name))
    ]
    signs = [product, *(_words(word) for group in groups for word in group["names"] + group["words"])]
    return [_in_compounds(sign) for sign in signs]


def _in_compounds(sign: str) -> str:
    """Korean joins words, as in 냉동고등어. One syllable, such as 게, is part of too many other words."""
    return sign.strip() if re.fullmatch(" [가-힣]{2,} ", sign) else sign


def _groups(product: str) -> list[dict[str, Any]]:
    return [group for group in _vocabulary()["group"] if product in map(_words, group["names"])]


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
