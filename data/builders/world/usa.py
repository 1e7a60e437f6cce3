"""The United States, with the Census Bureau's counties and their FIPS codes."""

from geocordon.data.builders.archives import Archive
from geocordon.data.builders.records import Draft, Source, Unit
from geocordon.data.builders.world.assembly import assemble
from geocordon.data.builders.world.frame import read_frame

_ATLAS = Archive(
    "npm", "us-atlas", "3.0.1", "e6daba1800885868303ad3549da62f85a557b8142bb72629ec15651de62f9c5d"
)
_CENSUS = Source(
    "us-atlas", "Counties and their FIPS codes", "2017", "Public domain", "US Census Bureau, via us-atlas"
)
_KINDS = {"US-AK": "borough", "US-LA": "parish"}
_INDEPENDENT_CITIES = {"US-MD", "US-MO", "US-NV", "US-VA"}  # there, the codes from 510 up


def build() -> Draft:
    frame = read_frame("US")
    frame.sources.append(_CENSUS)
    layers = _ATLAS.json("package/counties-10m.json")["objects"]
    states = {
        row["id"]: frame.child("US", row["properties"]["name"]) for row in layers["states"]["geometries"]
    }
    for row in layers["counties"]["geometries"]:
        if state := states[row["id"][:2]]:
            is_city = state in _INDEPENDENT_CITIES and row["id"][2:] >= "510"
            kind = "city" if is_city else _KINDS.get(state, "county")
            frame.add(Unit(row["id"], 2, state, row["properties"]["name"], kind))
    fips = {state: number for number, state in states.items()}
    frame.narrow(
        lambda town, state: fips.get(state, "") + town.divisions[-1].geonames_code.rpartition(".")[2]
    )
    return assemble(frame)
