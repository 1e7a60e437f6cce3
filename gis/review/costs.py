"""What mistakes and questions cost, in any one unit."""

from typing import NamedTuple

from geocordon.gis.access import Actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.registers.settings import read_settings, write_settings

_TOPIC = "review costs"
_DEAREST = 1e15


class Costs(NamedTuple):
    missed_plant: float = 100  # in the zone, but not on the list
    wrong_ban: float = 10  # on the list, but not in the zone
    asking: float = 2
    chance_of_answer: float = 0.6


def get_costs(database: Database) -> Costs:
    return Costs(**read_settings(database, _TOPIC))


def set_costs(database: Database, *, actor: Actor | None = None, **changes: float) -> Costs:
    for name, value in changes.items():
        if name not in Costs._fields:
            raise GeocordonError(
                _(
                    "there is no cost {name!r}; there are: {fields}",
                    name=name,
                    fields=", ".join(Costs._fields),
                )
            )
        if name == "chance_of_answer" and not 0 < value <= 1:
            raise GeocordonError(
                _("the chance of an answer is above 0 and at most 1, not {value}", value=value)
            )
        if not 0 <= value <= _DEAREST:
            raise GeocordonError(
                _("a cost is from 0 to {dearest:g}, not {value}", dearest=_DEAREST, value=value)
            )
    write_settings(database, _TOPIC, changes, actor)
    return get_costs(database)
