"""The Python API: database, gazetteer, resolver, registers, review, zones, incidents and exports."""

from typing import TYPE_CHECKING

from geocordon.gis import followers

if TYPE_CHECKING:
    from geocordon.gis.database import Database
    from geocordon.gis.progress import Progress


def _verify_again(database: Database, country: str, progress: Progress) -> int:
    from geocordon.gis.registers import reverify

    return reverify(database, [country], progress)


followers.OF_GAZETTEER.append(_verify_again)
