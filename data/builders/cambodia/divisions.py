"""Cambodia's provinces, districts and communes, with their names and the units that they replaced."""

import csv
from pathlib import Path

from geocordon.data.builders.cambodia.names import numbered_forms, tidy_name, without_type
from geocordon.data.builders.cambodia.sources import CAMBODIA_GEO
from geocordon.data.builders.tables import add_names, read_retired, read_rows
from geocordon.data.builders.towns import read_divisions
from geocordon.data.records import Unit

_HERE = Path(__file__).parent
_CAPITAL = "KH-12"
# The source gives no type words. These districts are towns (krong), whose communes are sangkat.
_TOWNS = """
0106 0110 0203 0305 0403 0502 0509 0603 0708 0709 0811 0812 0813 0904 1002 1105 1308 1410 1505 1602 1710 1715
1801 1805 1806 1904 2006 2008 2108 2204 2302 2401 2506
""".split()  # noqa: SIM905
# The source lists some communes again under a former code, or under a new code for each village.
SAME_COMMUNE = {"080613": "081308", "100409": "100705", "120913": "120912"}
SAME_COMMUNE |= {str(code): "250314" for code in range(250315, 250322)}


def read_table(name: str) -> list[dict[str, str]]:
    return list(
        csv.DictReader(CAMBODIA_GEO.text(f"cambodia_geo/data/Cambodia{name}List2025.csv").splitlines())
    )


def read_units() -> dict[str, Unit]:
    units = {}
    for level, table in enumerate(("province", "district", "commune"), 1):
        for row in read_table(table.title()):
            number, name = row[f"{table}_code"], tidy_name(row[f"{table}_en"])
            code, parent = _code(number), _code(number[:-2])
            native = tidy_name(row[f"{table}_kh"])
            units[code] = Unit(code, level, parent, name, _kind(number), native, numbered_forms(name))
    for repeated, code in SAME_COMMUNE.items():
        units.pop(repeated, None)
        units[code].other_codes.append(repeated)
    for row in read_rows(_HERE / "populations.tsv"):
        units[row["code"]].population = int(row["thousands"]) * 1000
    _add_geonames(units)
    units |= {unit.code: unit for unit in read_retired(_HERE / "retired.tsv")}
    add_names(units, _HERE / "aliases.tsv")
    return units


def _code(number: str) -> str:
    return {0: "KH", 2: f"KH-{number.lstrip('0')}"}.get(len(number), number)


def _kind(number: str) -> str:
    in_capital = _code(number[:2]) == _CAPITAL
    if len(number) == 2:
        return "capital" if in_capital else "province"
    if len(number) == 4:
        return "khan" if in_capital else "krong" if number in _TOWNS else "district"
    return "sangkat" if in_capital or number[:4] in _TOWNS else "commune"


def _add_geonames(units: dict[str, Unit]) -> None:
    """Add GeoNames' spellings. Its numbers for the capital's districts are not the ministry's."""
    for division in read_divisions("KH"):
        unit = units.get(division.iso_code or division.geonames_code.rpartition(".")[2])
        if unit and unit.parent_code != _CAPITAL:
            unit.aliases += [without_type(name) for name in (division.name, *division.aliases)]
