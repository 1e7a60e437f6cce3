"""The packs of every country that has no builder of its own."""

from collections.abc import Iterable, Iterator

from geocordon.data.builders.records import Draft
from geocordon.data.builders.world import (
    brazil,
    france,
    india,
    indonesia,
    italy,
    taiwan,
    thailand,
    usa,
    vietnam,
)
from geocordon.data.builders.world.assembly import assemble
from geocordon.data.builders.world.frame import read_frame

_NATIONAL = {
    "BR": brazil.build,
    "FR": france.build,
    "ID": indonesia.build,
    "IN": india.build,
    "IT": italy.build,
    "TH": thailand.build,
    "TW": taiwan.build,
    "US": usa.build,
    "VN": vietnam.build,
}


def build(countries: Iterable[str]) -> Iterator[Draft]:
    for country in countries:
        yield _NATIONAL[country]() if country in _NATIONAL else assemble(read_frame(country))
