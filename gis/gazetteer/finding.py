"""Finds the one unit that a region's text means."""

import re
import unicodedata

from geocordon.data.countries import NAMES, TWINS
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.catalogue import known_country
from geocordon.gis.gazetteer.loading import load_countries
from geocordon.gis.gazetteer.units import Unit, as_unit, get_units, select_units
from geocordon.gis.progress import Progress, silent

MAX_LENGTH = 200
_CHOICES = 12
_CODE = re.compile(r"([A-Za-z]{2})(?:\s*([-:])\s*(\S+))?")
_TERRITORIES = {twin.code: territory for territory, twin in TWINS.items()}


def find_unit(database: Database, region: str, progress: Progress = silent) -> Unit:
    """Return the unit that a code (KH, JP-07, CN:370212) or a name means, with its country loaded."""
    region = _tidy(region)
    if not 0 < len(region) <= MAX_LENGTH:
        raise GeocordonError(f"a region is a code or a name of 1 to {MAX_LENGTH} characters")
    units = _by_code(database, region, progress) or _by_name(database, region, progress)
    if len(units) > 1:
        raise GeocordonError(f'"{region}" has {len(units)} meanings; give the code of one: {_list(units)}')
    load_countries(database, [units[0].country], progress)
    return get_units(database, [units[0].key])[0]


def _by_code(database: Database, region: str, progress: Progress = silent) -> list[Unit]:
    """Return the unit that has this code, or else those that once had it."""
    region = re.sub("[\u2010-\u2015\u2212]", "-", region)
    if not (parts := _CODE.fullmatch(_TERRITORIES.get(region.upper(), region))):
        return []
    country, mark, rest = parts[1].upper(), parts[2], parts[3] or ""
    if not load_countries(database, [country], progress):
        return []
    # Spreadsheets drop leading zeros, and ISO itself writes JP-07 but KH-8.
    tails = [rest, rest.lstrip("0"), f"0{rest}"]
    iso = [f"{country}-{tail}" for tail in tails]
    codes = [country] if not mark else iso if mark == "-" else [rest, iso[0], f"0{rest}"]
    with database.begin() as connection:
        for code in codes:
            for condition in ("upper(code) = upper(:code)", "ARRAY[:code, upper(:code)] && other_codes"):
                if units := select_units(connection, f"country = :c AND {condition}", c=country, code=code):
                    return units
    return []


def _by_name(database: Database, region: str, progress: Progress) -> list[Unit]:
    from geocordon.gis.gazetteer.directory import open_directory
    from geocordon.gis.gazetteer.names import meanings

    # A mistyped code must not be read as some other country's abbreviation.
    if (parts := _CODE.fullmatch(region)) and (country := parts[1].upper()) in NAMES:
        known_country(country)
        if parts[2] == ":" or parts[3].isdigit() or parts[3].isupper():
            raise GeocordonError(f"{NAMES[country]} has no unit with the code {region}")
    if rows := meanings(open_directory(database, progress), region):
        return [as_unit(row) for row in rows]
    near = search_units(database, region, limit=5)
    raise GeocordonError(f'no region is called "{region}"' + (f"; nearest: {_list(near)}" if near else ""))


def _list(units: list[Unit]) -> str:
    shown = "; ".join(f"{unit.region} {unit.label}" for unit in units[:_CHOICES])
    return shown + ('; and more: add a parent, as in "Laoshan, Qingdao"' if units[_CHOICES:] else "")


def search_units(database: Database, text: str, limit: int = 20, progress: Progress = silent) -> list[Unit]:
    """Return the units of any country that the text may mean or begin to, likeliest first."""
    from geocordon.gis.gazetteer.directory import open_directory
    from geocordon.gis.gazetteer.search import suggestions

    text = _tidy(text)[:MAX_LENGTH]
    coded = _by_code(database, text, progress) if re.match(r"..\W", text) else []
    named = map(as_unit, suggestions(open_directory(database, progress), text, limit))
    return list({unit.key: unit for unit in [*coded, *named]}.values())[:limit]


def _tidy(text: str) -> str:
    printable = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return " ".join(unicodedata.normalize("NFKC", printable).split())
