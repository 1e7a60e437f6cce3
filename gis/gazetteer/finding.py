"""Finds the one region that a code or a name means."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from geocordon.data.countries import NAMES, TWINS
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.catalogue import known_country
from geocordon.gis.gazetteer.directory import groups, open_directory
from geocordon.gis.gazetteer.loading import load_countries
from geocordon.gis.gazetteer.names import Meaning, Names
from geocordon.gis.gazetteer.regions import NamedRegion, as_region, best_known, list_choices
from geocordon.gis.gazetteer.rows import Row
from geocordon.gis.gazetteer.units import Unit, as_unit, get_units, select_units
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent

MAX_LENGTH = 200
_LIKELY_COUNTRIES = 3
_CODE = re.compile(r"([A-Za-z]{2})(?:\s*([-:])\s*(\S+))?")
_TERRITORIES = {twin.code: territory for territory, twin in TWINS.items()}


def find_region(
    database: Database, text: str, progress: Progress = silent, countries: Collection[str] = ()
) -> NamedRegion:
    """Return the unit, group or place that a code or a name means. `countries` is the scope of names."""
    text = tidy(text)
    if not 0 < len(text) <= MAX_LENGTH:
        raise GeocordonError(
            _("a region is a code or a name of 1 to {max_length} characters", max_length=MAX_LENGTH)
        )
    regions = [*map(as_region, by_code(database, text, progress))] or _by_name(
        database, text, countries, progress
    )
    if len(regions) > 1:
        raise GeocordonError(
            _(
                '"{text}" has {count} meanings; give one of these: {regions}',
                text=text,
                count=len(regions),
                regions=list_choices(regions),
            )
        )
    return regions[0]


def find_unit(database: Database, region: str, progress: Progress = silent) -> Unit:
    """Return the unit that a code (KH, JP-07, CN:370212) or a name means, with its country loaded."""
    found = find_region(database, region, progress)
    if len(found.units) != 1 or found.spots or found.is_wider:
        raise GeocordonError(
            _("{label} is not an administrative unit, and one is needed here", label=found.label)
        )
    load_countries(database, found.units.values(), progress)
    return get_units(database, found.units)[0]


def by_code(database: Database, region: str, progress: Progress = silent) -> list[Row]:
    """Return the unit that has this code, or else those that once had it, or the group that has it."""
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
                    return [unit._asdict() | {"successors": [], "population": None} for unit in units]
            if found := [group for group in groups() if code.upper() in group["codes"]]:
                return found
    return []


def open_names(
    database: Database, texts: Iterable[str], progress: Progress, near: Collection[str] = ()
) -> Names:
    """Look the texts up among the world's units and towns, and the hamlets and postcodes of `near`."""
    places = [open_directory(database, progress, "towns")]
    places += [open_directory(database, progress, "hamlets", near)] if near else []
    return Names(open_directory(database, progress), places, texts)


def in_scope(meanings: Iterable[Meaning], countries: Collection[str]) -> list[Meaning]:
    """Keep what is in the countries or their territories; with no countries, everything."""

    def is_in(code: str) -> bool:
        return code in countries or (code in TWINS and TWINS[code].parent in countries)

    return [meaning for meaning in meanings if not countries or is_in(meaning.row["country"])]


def nearest(database: Database, text: str, countries: Collection[str] = ()) -> list[NamedRegion]:
    """Return a few units that a name which means nothing may have been meant for."""
    units = [unit for unit in search_units(database, text, 200) if not countries or unit.country in countries]
    return [as_region(unit._asdict()) for unit in units[:5]]


def _by_name(
    database: Database, text: str, countries: Collection[str], progress: Progress
) -> list[NamedRegion]:
    # A mistyped code must not be read as some other country's abbreviation.
    if (parts := _CODE.fullmatch(text)) and (country := parts[1].upper()) in NAMES:
        known_country(country)
        if parts[2] == ":" or parts[3].isdigit() or parts[3].isupper():
            raise GeocordonError(
                _("{names} has no unit with the code {text}", names=NAMES[country], text=text)
            )
    names = open_names(database, [text], progress)
    if not (meanings := in_scope(names.meanings(text), countries)):
        parents = dict.fromkeys(row["country"] for row in names.mentioned(text))
        near = countries or list(parents)[:_LIKELY_COUNTRIES]
        meanings = in_scope(open_names(database, [text], progress, near).meanings(text), countries)
    if meanings:
        return best_known(meanings)
    where = (
        _(" in {countries}", countries=" or ".join(NAMES[code] for code in countries)) if countries else ""
    )
    advice = "" if countries else _(" (a village or a postcode needs its country or region too)")
    choices = (
        _("; nearest: {others}", others=list_choices(others))
        if (others := nearest(database, text, countries))
        else ""
    )
    raise GeocordonError(
        _(
            'no region{where} is called "{text}"{advice}{choices}',
            where=where,
            text=text,
            advice=advice,
            choices=choices,
        )
    )


def search_units(database: Database, text: str, limit: int = 20, progress: Progress = silent) -> list[Unit]:
    """Return the units of any country that the text may mean or begin to, likeliest first."""
    from geocordon.gis.gazetteer.search import suggestions

    text = tidy(text)[:MAX_LENGTH]
    coded = by_code(database, text, progress) if re.match(r"..\W", text) else []
    rows = [*coded, *suggestions(open_directory(database, progress), text, limit)]
    return list({row["key"]: as_unit(row) for row in rows if "members" not in row}.values())[:limit]


def tidy(text: str) -> str:
    printable = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return " ".join(unicodedata.normalize("NFKC", printable).split())
