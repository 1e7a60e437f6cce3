"""Units' names in Korean, Chinese and Japanese."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from opencc import OpenCC

from geocordon.data.builders.china.names import read_name
from geocordon.data.builders.notices.cldr import LANGUAGES, Units, subdivision_names
from geocordon.data.builders.notices.hangul import from_hepburn, from_pinyin
from geocordon.data.builders.tables import listed, read_rows

Names = Iterator[tuple[str, str, str]]
"""A language, a name, and that name without its type word."""

_HERE = Path(__file__).parent
_TYPE_WORDS = {
    "ko": re.compile(
        r"(?<=\S) (?:\S*자치\S+|[주현성시도군구부섬]|지방|지역|지구|공화국|준주|특별시|직할시)$"
    ),
    "zh": re.compile(
        "(?<=..)(?:特别行政区|特别市|直辖市|广域市|自治区|自治州|共和国|边疆区|大区|地区|[省州县市府邦郡区都])$"
    ),
    "ja": re.compile("(?<=..)(?:特別市|広域市|自治区|自治州|共和国|地域圏|地方|管区|[省州県市府郡区都])$"),
}
_KOREAN_TYPES = {
    "自治州": "자치주", "自治县": "자치현", "自治旗": "자치기", "地区": "지구", "新区": "신구",
    "市": "시", "区": "구", "县": "현", "旗": "기", "盟": "맹", "町": "정", "村": "촌",
}  # fmt: skip
_KANA = re.compile("[\u3041-\u30ff]")
_converter = cache(OpenCC)


def build_translations(units: Units) -> list[dict[str, str]]:
    own = {(row["country"], row["code"]): row for row in read_rows(_HERE / "translations.tsv")}
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for (country, code), unit in units.items():
        names = [*_from_cldr(code), *_by_rule(country, unit), *_from_table(own.get((country, code), {}))]
        for language, name, short in names:
            row = {"country": country, "code": code, "language": language, "name": name, "short": short}
            rows.setdefault((country, code, language, name), row)
    return list(rows.values())


def _written(language: str, name: str) -> tuple[str, str, str]:
    """CLDR puts a space before a Korean type word, and mixes both Chinese scripts."""
    name = _converter("t2s").convert(name) if language == "zh" else name
    short = _TYPE_WORDS[language].sub("", name)
    return language, short + name[len(short) :].strip(), short


def cldr_names(code: str) -> list[str]:
    return [name for _, name, _ in _from_cldr(code)]


def _from_cldr(code: str) -> Names:
    for language in LANGUAGES:
        if name := subdivision_names(language).get(code):
            yield _written(language, name)


def _from_table(row: dict[str, str]) -> Names:
    return (_written(language, name) for language in LANGUAGES for name in listed(row.get(language, "")))


def _by_rule(country: str, unit: dict[str, Any]) -> Names:
    """Transcribe the names of China's and Japan's lower units, which no source translates."""
    native = unit["native_name"]
    if country not in ("CN", "JP") or unit["level"] < 2 or unit["retired"] or not native:
        return
    kind = next((korean for word, korean in _KOREAN_TYPES.items() if native.endswith(word)), "")
    if country == "CN":
        name = read_name(native)
        if hangul := from_pinyin(name.latin):
            yield "ko", hangul + ("" if name.stem == native else kind), hangul
        yield _written("ja", _converter("t2jp").convert(_converter("s2t").convert(native)))
    else:
        hangul = from_hepburn(unit["name"])
        yield "ko", hangul + kind, hangul
        if native[-1] in "町村":  # Korean writes these by their Japanese sound too
            yield "ko", from_hepburn(f"{unit['name']} {unit['kind']}"), hangul
        if not _KANA.search(native):
            chinese = _converter("t2s").convert(_converter("jp2t").convert(native))
            yield "zh", chinese, chinese[:-1] if len(chinese) > 2 else chinese
