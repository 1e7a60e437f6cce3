"""Unicode CLDR's names of ISO 3166-2 subdivisions, and the codes that ISO has replaced."""

import re
from functools import cache
from typing import Any
from xml.etree import ElementTree

from geocordon.data.builders.archives import Archive

_CLDR = Archive("npm", "cldr", "8.0.0", "1e1da9d722452fc6cb2ccd15704079033b6526bbf4cb6f3b237658838ed30175")
_COMMON = "package/3rdparty/cldr/common"

LANGUAGES = ("ko", "zh", "ja")
Units = dict[tuple[str, str], dict[str, Any]]
"""The packs' units by country and code."""


def _iso(subdivision: str) -> str:
    return f"{subdivision[:2]}-{subdivision[2:]}".upper()


@cache
def subdivision_names(language: str) -> dict[str, str]:
    """Return names by ISO code, without the marks that tell namesakes apart."""
    root = ElementTree.parse(_CLDR.path(f"{_COMMON}/subdivisions/{language}.xml"))
    return {
        _iso(entry.attrib["type"]): name
        for entry in root.iter("subdivision")
        if (name := re.sub(r" ?[(（].*|[⁰¹²³⁴-⁹↑]", "", entry.text or ""))
    }


def replaced_codes() -> dict[str, list[str]]:
    """Return the codes that took the place of each former one, where CLDR knows them."""
    root = ElementTree.parse(_CLDR.path(f"{_COMMON}/supplemental/supplementalMetadata.xml"))
    return {
        _iso(entry.attrib["type"]): [_iso(new).rstrip("-") for new in entry.attrib["replacement"].split()]
        for entry in root.iter("subdivisionAlias")
    }
