"""The gazetteer in the database: units, places and postcodes, from the packs and from users' own files."""

from geocordon.gis.gazetteer.catalogue import pack_digests
from geocordon.gis.gazetteer.finding import find_region, find_unit, search_units
from geocordon.gis.gazetteer.layers import child_units, country_under, map_layer, units_at
from geocordon.gis.gazetteer.loading import load_countries, versions
from geocordon.gis.gazetteer.notices import Reading, read_notice
from geocordon.gis.gazetteer.reading import read_country
from geocordon.gis.gazetteer.regions import NamedRegion
from geocordon.gis.gazetteer.status import credits, gazetteer_status
from geocordon.gis.gazetteer.units import Unit, get_units

__all__ = [
    "NamedRegion",
    "Reading",
    "Unit",
    "child_units",
    "country_under",
    "credits",
    "find_region",
    "find_unit",
    "gazetteer_status",
    "get_units",
    "load_countries",
    "map_layer",
    "pack_digests",
    "read_country",
    "read_notice",
    "search_units",
    "units_at",
    "versions",
]
