"""What addresses use and no source has: the tables of names, places, postcodes and retired units."""

from collections.abc import Mapping

from geocordon.data.builders.tables import listed, read_retired, read_rows
from geocordon.data.builders.world.sources import HERE
from geocordon.data.records import Place, Postcode, Spot, Unit


def add_own_names(units: Mapping[str, Unit]) -> None:
    for row in read_rows(HERE / "names.tsv"):
        if row["code"][:2] in units:
            unit = units[row["code"]]
            if row["name"]:
                unit.name, unit.aliases = row["name"], [unit.name, *unit.aliases]
            unit.aliases += listed(row["aliases"])
            unit.abbreviations += listed(row["abbreviations"])


def with_own_places(sourced: list[Place], units: Mapping[str, Unit]) -> list[Place]:
    """A quarter or a city replaces its namesake, which coarse boundaries put in the wrong districts."""
    places = []
    for row in read_rows(HERE / "places.tsv"):
        if row["country"] in units:
            name, *aliases = listed(row["names"])
            spot = Spot(*map(float, row["circle"].split())) if row["circle"] else None
            places += [
                Place(name, row["kind"], code, "", aliases, spot=spot) for code in row["units"].split()
            ]
    replaced = {place.name for place in places if place.kind in ("quarter", "city")}
    return [place for place in sourced if place.name not in replaced] + places


def own_postcodes(units: Mapping[str, Unit]) -> list[Postcode]:
    postcodes = []
    for row in read_rows(HERE / "postcodes.tsv"):
        if row["country"] in units:
            first, last, step = row["range"].split()
            numbers = range(int(first), int(last) + 1, int(step))
            postcodes += [Postcode(str(number).zfill(len(first)), row["unit"]) for number in numbers]
    return postcodes


def retired_units(country: str) -> list[Unit]:
    return [unit for unit in read_retired(HERE / "retired.tsv") if unit.parent_code == country]
