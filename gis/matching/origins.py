"""Where the goods of a line come from."""

import re
from collections.abc import Sequence, Set

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import find_region, get_units, load_countries
from geocordon.gis.matching.verdicts import Place
from geocordon.gis.progress import Progress
from geocordon.gis.resolver import Verifier
from geocordon.gis.resolver.pipeline import stated_country
from geocordon.gis.resolver.result import Candidate

type Origin = tuple[str, str]  # as declared, and the maker's country

_BETWEEN = re.compile(r"[;/|\n、·+]")


def origins_of(declared: str, country: str) -> list[Origin]:
    """The maker's own country says nothing that its address does not say better."""
    texts = filter(None, map(str.strip, _BETWEEN.split(declared)))
    return [(text, country) for text in texts if not country or stated_country(text) != country]


def place_origins(
    database: Database, verifier: Verifier, origins: Set[Origin], progress: Progress
) -> dict[Origin, Place]:
    """Read each as a country, as an address, as one in the maker's country, or as any country's province."""
    places: dict[Origin, Place] = {}

    def verify(asked: dict[Origin, tuple[str, str]]) -> None:
        verified = verifier.verify_many(asked.values(), progress=progress) if asked else ()
        for (origin, (address, _)), found in zip(asked.items(), verified, strict=True):
            if found.status != "unresolved" or not address:
                places[origin] = Place(found.candidates, origin[0])

    verify({each: ("", each[0]) if stated_country(each[0]) else (each[0], "") for each in origins})
    verify({each: each for each in origins if each not in places})
    provinces = {
        text: _provinces(database, text, progress) for text in {each[0] for each in origins - places.keys()}
    }
    return {
        each: places.get(each) or Place(provinces[each[0]], each[0], is_read=bool(provinces[each[0]]))
        for each in origins
    }


def _provinces(database: Database, text: str, progress: Progress) -> Sequence[Candidate]:
    """Some small place bears nearly any name, a sea's too, so only large units count."""
    try:
        region = find_region(database, text, progress)
    except GeocordonError:
        return ()
    load_countries(database, region.units.values(), progress)
    units = get_units(database, region.units)
    if region.spots or region.is_wider or any(unit.level > 1 for unit in units):
        return ()
    return [Candidate(unit.key, None, 1 / len(units), unit.chain, None, (), unit.country) for unit in units]
