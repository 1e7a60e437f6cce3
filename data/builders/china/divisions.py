"""China's provinces, prefectures and counties of today, with their names."""

from collections import Counter, defaultdict
from pathlib import Path

from geocordon.data.builders.china.names import characters_in, read_name, without_type
from geocordon.data.builders.china.sources import GOOGLE, QUHUA
from geocordon.data.builders.overture import read_overture
from geocordon.data.builders.tables import add_names, read_rows
from geocordon.data.folding import fold
from geocordon.data.records import Unit

_HERE = Path(__file__).parent
_KINMEN = "350527"  # in Taiwan's pack
PROVINCES = {row["number"]: row["code"] for row in read_rows(_HERE / "provinces.tsv")}
# Where names come from Mongolian, Tibetan or Uyghur, pinyin is not the usual English.
_NOT_NAMED_IN_PINYIN = ("CN-NM", "CN-XZ", "CN-XJ", "CN-QH")
_SIDES = {"左": "Left", "右": "Right", "前": "Front", "中": "Middle", "后": "Rear"}
_MISLEADING = ("Delhi",)


def read_units() -> dict[str, Unit]:
    units = []
    for native, province in QUHUA.json("data/divisions_v1.json")["provinces"].items():
        if not (iso := PROVINCES.get(province["code"][:2])):
            continue  # Hong Kong, Macao and Taiwan have packs of their own
        units.append(new_unit(iso, 1, "CN", native))
        units[-1].other_codes.append(province["code"][:6])
        for name, prefecture in province["cities"].items():
            parent = prefecture["code"][:6] if name else iso
            if name:
                units.append(new_unit(parent, 2, iso, name))
            units += [
                new_unit(code[:6], 3, parent, county) for county, code in prefecture["counties"].items()
            ]
    units = [unit for unit in units if unit.code != _KINMEN]
    by_code = {unit.code: unit for unit in units}
    _add_english_names(units)
    _name_provinces(by_code)
    add_names(by_code, _HERE / "aliases.tsv")
    return by_code


def new_unit(code: str, level: int, parent: str, native: str) -> Unit:
    name = read_name(native)
    unit = Unit(code, level, parent, name.latin, name.kind, native, [*name.readings, name.stem])
    if len(name.stem) == 2 and name.stem.endswith("县"):
        unit.aliases.append(f"{name.latin.removesuffix('xian')} County")
    if "ü" in name.latin:
        unit.aliases += [name.latin.replace("ü", "v"), name.latin.replace("ü", "yu")]
    if name.kind == "banner" and len(name.stem) > 2 and (side := _SIDES.get(name.stem[-1])):
        unit.aliases.append(f"{read_name(name.stem[:-1]).latin} {side}")
    if name.kind == "new area":
        unit.aliases.append(f"{name.latin} New Area")
    return unit


def province_of(code: str) -> str:
    return code if code.startswith("CN") else PROVINCES[code[:2]]


def region_of(unit: Unit) -> str:
    """Return the code of the unit's prefecture, or of its province where it has none."""
    return unit.code if unit.level < 3 else unit.parent_code or ""


def _add_english_names(units: list[Unit]) -> None:
    english = _english_names()
    pinyin = Counter(fold(unit.name) for unit in units)
    for unit in units:
        province = province_of(unit.code)
        given = english[province, unit.native_name]
        # Both sources have slips, and one that is another unit's name would misplace its firms.
        names = [name for name in map(without_type, given) if not pinyin[fold(name)] and len(name) > 3]
        names = [name for name in names if name not in _MISLEADING]
        if len(unit.native_name) > 2:
            unit.aliases += names
        unit.aliases += [name for name in given if "Autonomous" in name]
        agreed = len(given) == 2 and len(names) == 2 and fold(names[0]) == fold(names[1])
        if names and len(unit.native_name) > 2 and (agreed and province in _NOT_NAMED_IN_PINYIN):
            unit.aliases.append(unit.name)
            unit.name = names[0]


def _english_names() -> dict[tuple[str, str], list[str]]:
    names = defaultdict(list)
    for row in read_overture("CN"):
        if row.name_en and row.region and row.subtype in ("county", "localadmin"):
            names[row.region, characters_in(row.name_primary)].append(row.name_en)
    entries = GOOGLE.json("i18naddress/data/cn.json")
    for key, entry in entries.items():
        path = key.split("/")
        if len(path) > 2 and "lname" in entry and "--" not in key:
            province = PROVINCES.get(entries["/".join(path[:2])].get("isoid", ""), "")
            names[province, entry["key"]].append(entry["lname"])
    return names


def _name_provinces(units: dict[str, Unit]) -> None:
    for row in read_rows(_HERE / "provinces.tsv"):
        province = units[row["code"]]
        province.name = row["name"]
        province.kind = "municipality" if province.kind == "city" else province.kind
        province.abbreviations.append(row["code"][3:])
