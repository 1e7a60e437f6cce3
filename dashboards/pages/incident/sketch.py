"""A zone in the form that the page edits: a flat list of parts, each included, a limit, or left out."""

from dataclasses import dataclass, field
from uuid import uuid4

from geocordon.dashboards.terms import unit_name
from geocordon.gis import gazetteer, zones
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.outline import Effect, outline_of, zone_of
from geocordon.gis.language import _
from geocordon.gis.zones import Circle, Region, Ring, Zone


def new_id() -> str:
    """Return a name for the widgets of something that is edited, which outlasts its changing value."""
    return uuid4().hex[:10]


@dataclass
class Part:
    zone: Zone
    effect: Effect = "include"
    fault: bool = False  # what is typed for it is impossible, so `zone` is out of date
    id: str = field(default_factory=new_id)

    @property
    def round(self) -> Circle | Ring | None:
        """The part, if its centre and radii can be typed. Those of a town or an outbreak cannot."""
        match self.zone:
            case Ring() | Circle(name=""):
                return self.zone
        return None


@dataclass
class Sketch:
    parts: list[Part] = field(default_factory=list)

    @classmethod
    def of(cls, zone: Zone | None) -> Sketch:
        return cls([Part(*part) for part in outline_of(zone)])

    @property
    def zone(self) -> Zone | None:
        return zone_of([(part.zone, part.effect) for part in self.parts])

    @property
    def regions(self) -> dict[int, Part]:
        return {part.zone.key: part for part in self.parts if isinstance(part.zone, Region)}

    def add(self, zone: Zone) -> bool:
        """Include a part, and return whether it is new."""
        if is_new := all((part.zone, part.effect) != (zone, "include") for part in self.parts):
            zones.union(zone, *(part.zone for part in self.parts))  # refuses a zone that is too large
            self.parts.append(Part(zone))
        return is_new

    def remove(self, part: Part) -> None:
        self.parts = [other for other in self.parts if other is not part]

    def include(self, database: Database, unit: gazetteer.Unit) -> None:
        """Put the whole of a unit in the zone."""
        for key in unit.path[:-1]:
            if (above := self.regions.get(key)) and above.effect == "exclude":
                hole = zones.describe(above.zone)
                raise GeocordonError(
                    _(
                        "{name} lies in {hole}, which is left out; put that back first",
                        name=unit_name(unit),
                        hole=hole,
                    )
                )
        self._drop_within(database, unit.key)
        if not self._covers(unit):
            self.add(zones.region(database, unit.key))

    def include_all(self, database: Database, zone: Zone) -> None:
        """Put each part of a zone in. If one is refused, none is."""
        trial = Sketch(list(self.parts))
        for part, _effect in outline_of(zone):
            if isinstance(part, Region):
                trial.include(database, gazetteer.get_units(database, [part.key])[0])
            else:
                trial.add(part)
        self.parts = trial.parts

    def toggle(self, database: Database, unit: gazetteer.Unit) -> None:
        """Take a unit out if it is in, on its own or through a larger one; otherwise put it in."""
        own = self.regions.get(unit.key)
        if own and own.effect == "limit":
            self.parts.remove(own)
        elif self._covers(unit):
            self._drop_within(database, unit.key)
            if self._covers(unit):
                self.parts.append(Part(zones.region(database, unit.key), "exclude"))
        else:
            self.include(database, unit)

    def _covers(self, unit: gazetteer.Unit) -> bool:
        effects = {part.effect for key, part in self.regions.items() if key in unit.path}
        return "include" in effects and "exclude" not in effects

    def _drop_within(self, database: Database, key: int) -> None:
        regions = self.regions
        for unit in gazetteer.get_units(database, regions):
            if key in unit.path and regions[unit.key].effect != "limit":
                self.parts.remove(regions[unit.key])
