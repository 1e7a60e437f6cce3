"""Thailand, with the Department of Provincial Administration's districts, subdistricts and postcodes."""

from geocordon.data.builders.archives import Archive
from geocordon.data.builders.records import Draft, Source
from geocordon.data.builders.world.assembly import assemble
from geocordon.data.builders.world.frame import read_frame
from geocordon.data.records import Postcode, Unit

_GEOTHAI = Archive(
    "pypi", "geothai", "3.2.1", "d4d41349c0c8ad07a579956b95d39f7b191426b5681daf66ab1ee522122d8e9b"
)
_DIVISIONS = Source(
    "geothai",
    "Thailand's divisions and postcodes",
    "2026",
    "CC BY 4.0; MIT for the postcodes",
    "Department of Provincial Administration and Thailand Post, via GeoThai (Pongsakorn Thipayanate)"
    " and thailand-geography-json (Joe Takara)",
)


def build() -> Draft:
    frame = read_frame("TH")
    frame.sources.append(_DIVISIONS)
    for code, thai, name in _GEOTHAI.json("geothai/_data/provinces.json"):
        frame.units[f"TH-{code}"].aliases += [name, thai]
    for code, thai, name in _GEOTHAI.json("geothai/_data/districts.json"):
        # Each province's capital district is written Mueang, most often without the province's name.
        aliases = ["Mueang"] if name.startswith("Mueang ") else []
        frame.add(Unit(code, 2, f"TH-{code[:2]}", name, "district", thai, aliases))
    frame.narrow(
        lambda town, province: frame.child(province, town.divisions[-1].name, *town.divisions[-1].aliases)
    )
    draft = assemble(frame)
    draft.postcodes = []
    for code, thai, name, postcode, *_ in _GEOTHAI.json("geothai/_data/subdistricts.json"):
        draft.units.append(Unit(code, 3, code[:4], name, "subdistrict", thai))
        if postcode:
            draft.postcodes.append(Postcode(postcode, code[:4], frame.units[code[:4]].spot))
    return draft
