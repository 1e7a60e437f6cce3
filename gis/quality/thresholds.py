"""Quality scores that a user demands of accepted addresses. They never change a verdict."""

from typing import NamedTuple

from geocordon.data.countries import country_code
from geocordon.gis.access import Actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.registers.settings import read_settings, write_settings

_TOPIC = "quality thresholds"
_OTHERS = "default"


class Thresholds(NamedTuple):
    default: float | None
    by_country: dict[str, float]

    def of(self, country: str) -> float | None:
        return self.by_country.get(country, self.default)


def get_thresholds(database: Database) -> Thresholds:
    settings = read_settings(database, _TOPIC)
    return Thresholds(settings.pop(_OTHERS, None), settings)


def set_threshold(
    database: Database, value: float | None, country: str | None = None, actor: Actor | None = None
) -> None:
    """Set a country's threshold, or that of all countries without their own. None forgets it."""
    if value is not None and not 0 <= value <= 1:
        raise GeocordonError(f"a threshold is from 0 to 1, not {value:g}")
    name = country_code(country) if country else _OTHERS
    if name is None:
        raise GeocordonError(f"there is no country {country!r}")
    write_settings(database, _TOPIC, {name: value}, actor)
