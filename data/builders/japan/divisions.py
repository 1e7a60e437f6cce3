"""Today's prefectures, municipalities and wards, and the gun that group towns and villages."""

import re
from collections.abc import Iterable

import pycountry

from geocordon.data.builders.japan.post import Delivery
from geocordon.data.builders.japan.romaji import romanise
from geocordon.data.folding import fold
from geocordon.data.records import Place, Unit

_PREFECTURE_KINDS = {"県": "ken", "府": "fu", "都": "to", "道": ""}
_KINDS = {"シ": "shi", "ク": "ku", "マチ": "machi", "チョウ": "cho", "ムラ": "mura", "ソン": "son"}
# What stands before a unit's own name: its gun, its city or its island.
_HOLDERS = [
    ("gun", re.compile("(.+?)郡(.+[町村])"), re.compile("(.+?)グン(?!マグン)(.+)")),
    ("shi", re.compile("(.+)市(.+区)"), re.compile("(ヒロシマ|キタキュウシュウ|.+?)シ(.+)")),
    ("island", re.compile("(三宅島|八丈島)(.+)"), re.compile("(.+?ジマ)(.+)")),
]


def read_units(areas: Iterable[Delivery]) -> tuple[dict[str, Unit], list[Place]]:
    units: dict[str, Unit] = {}
    guns = []
    for code, row in sorted({row.unit_code: row for row in areas}.items()):
        parent = units.setdefault(f"JP-{code[:2]}", _prefecture(f"JP-{code[:2]}", row.prefecture))
        native, kana = row.unit, row.unit_kana
        for kind, native_form, kana_form in _HOLDERS:
            if (written := native_form.fullmatch(native)) and (read := kana_form.fullmatch(kana)):
                native, kana = written[2], read[2]
                if kind == "gun":
                    guns.append(Place(romanise(read[1], written[1]), "gun", code, f"{written[1]}郡"))
                elif kind == "shi":
                    city = _unit(_city_code(code), parent, f"{written[1]}市", f"{read[1]}シ")
                    parent = units.setdefault(city.code, city)
        units[code] = _unit(code, parent, native, kana)
    return units, guns


def _city_code(ward_code: str) -> str:
    """A prefecture's designated cities are numbered 100, 130, 140 or 150, and their wards follow on."""
    cities = ("14130", "14150", "22130", "27140", "40130", f"{ward_code[:2]}100")
    return max(city for city in cities if city < ward_code)


def _prefecture(code: str, native: str) -> Unit:
    name = fold(pycountry.subdivisions.lookup(code).name).capitalize()
    return Unit(code, 1, "JP", name, _PREFECTURE_KINDS[native[-1]], native)


def _unit(code: str, parent: Unit, native: str, kana: str) -> Unit:
    ending = next(ending for ending in _KINDS if kana.endswith(ending))
    name = romanise(kana.removesuffix(ending), native)
    return Unit(code, parent.level + 1, parent.code, name, _KINDS[ending], native, native_spellings(native))


def native_spellings(native: str) -> list[str]:
    """Return a name with each of the two sizes of ケ, which people write interchangeably."""
    return [native.replace("ケ", "ヶ"), native.replace("ヶ", "ケ")]
