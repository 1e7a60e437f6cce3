"""The words of addresses: their standard forms, and those from which training addresses are made."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_vocabulary(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def standard_words(country: str) -> dict[tuple[str, str], str]:
    """Return the standard word for each label and folded abbreviation."""
    common: dict[tuple[str, str], str] = {}
    own: dict[tuple[str, str], str] = {}
    for label, table in read_vocabulary("standard").items():
        for key, value in table.items():
            if isinstance(value, str):
                common |= {(label, short): key for short in value.split()}
            elif country in key.split():
                own |= {(label, short): word for word, shorts in value.items() for short in shorts.split()}
    return common | own
