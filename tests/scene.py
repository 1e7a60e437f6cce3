"""Tiny builders that put made-up units and sites straight into a database.

Xland XL         longitude 0        1           2
  North XL-N               | Alder  | Birch     |  latitude 1 to 2
  South XL-S               | Cedar  | Dogwood   |  latitude 0 to 1

Birch has two communes with no boundary, Fern and Gorse. Dogwood's boundary is its predecessors'.
Alder was made in 2010 from the retired Old West (its western half, with Old Quay in it) and Old East.
Yland YL lies east of Xland, up to longitude 3, and has one province, Yew.
Port PT, at longitude 10, also answers to XL-PT. Date Isles DI straddle the antimeridian at latitude -17.
"""

import itertools
from datetime import date, timedelta

import shapely
from shapely import box
from sqlalchemy import text

from geocordon.data.pack import unit_key
from geocordon.gis.incidents import Measure, Plan, amend, create, issue, list_incidents, preview
from geocordon.gis.zones import VERDICTS, Region, polygon, screen

TOLERANCE_M = 500
MERGER = date(2010, 1, 1)
UNITS = {}


def unit(name, country, code, parent=None, shape=None, origin="own", level=None, successors=(), **more):
    key, above = unit_key(country, code), UNITS.get(parent)
    level = (above["level"] + 1 if above else 0) if level is None else level
    UNITS[name] = {
        "key": key,
        "country": country,
        "code": code,
        "level": level,
        "parent_key": above and above["key"],
        "path": [*(above["path"] if above else ()), key],
        "name": name,
        "chain": f"{name}, {above['chain']}" if level else name,
        "folded_names": [name.lower().replace(" ", "")],
        "successors": [UNITS[successor]["key"] for successor in successors],
        "boundary_origin": origin if shape else "parent",
        "boundary_set": shape and country,
        "tolerance_m": shape and TOLERANCE_M,
        "boundary": shape and f"SRID=4326;{shapely.MultiPolygon(shapely.get_parts(shape).tolist()).wkt}",
        "boundary_key": key if shape else above["boundary_key"],
        **more,
    }


unit("Xland", "XL", "XL", shape=box(0, 0, 2, 2), origin="children")
unit("North", "XL", "XL-N", "Xland", box(0, 1, 2, 2), "children")
unit("South", "XL", "XL-S", "Xland", box(0, 0, 2, 1))
unit("Alder", "XL", "11", "North", box(0, 1, 1, 2))
unit("Birch", "XL", "12", "North", box(1, 1, 2, 2))
unit("Cedar", "XL", "21", "South", box(0, 0, 1, 1))
unit("Dogwood", "XL", "22", "South", box(1, 0, 2, 1), "predecessors")
unit("Fern", "XL", "121", "Birch")
unit("Gorse", "XL", "122", "Birch")
unit("Old West", "XL", "91", "North", box(0, 1, 0.5, 2), retired=MERGER, successors=["Alder"])
unit("Old Quay", "XL", "911", "Old West", retired=MERGER, successors=["Alder"])
unit("Old East", "XL", "92", "North", retired=MERGER, successors=["Alder"])
unit("Older", "XL", "93", "North", retired=date(1990, 1, 1), successors=["Alder", "Birch"])
unit("Port", "PT", "PT", "Xland", box(10, 0, 11, 1), level=0, other_codes=["XL-PT"])
unit("Yland", "YL", "YL", shape=box(2, 0, 3, 2))
unit("Yew", "YL", "YL-1", "Yland", box(2, 0, 3, 2))
unit("Date Isles", "DI", "DI", shape=box(179.5, -17, 180, -16.5) | box(-180, -17, -179.5, -16.5))
unit("Eastern", "DI", "DI-E", "Date Isles", box(-180, -17, -179.5, -16.5))
unit("Western", "DI", "DI-W", "Date Isles", box(179.5, -17, 180, -16.5))


def region(name):
    return Region(UNITS[name]["key"], UNITS[name]["code"], UNITS[name]["chain"])


def rectangle(west, south, east, north):
    return polygon(box(west, south, east, north).__geo_interface__, "rectangle")


def at(name, spot=(None, None, None), former=None, pin=False, probability=1.0):
    """Return a candidate. A spot is latitude, longitude and kilometres."""
    return {
        "unit_key": UNITS[name]["key"],
        "former_key": former and UNITS[former]["key"],
        **dict(zip(("lat", "lon", "radius_km"), spot, strict=True)),
        "is_pin": pin,
        "probability": probability,
    }


def insert(connection, table, row, returning="NULL"):
    names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
    statement = f"INSERT INTO geocordon.{table} ({names}) VALUES ({values}) RETURNING {returning}"
    return connection.scalar(text(statement), row)


class Scene:
    _numbers = itertools.count(1)

    def __init__(self, database):
        self.database = database
        with database.begin() as connection:
            for country in {row["country"] for row in UNITS.values()}:
                statement = (
                    "INSERT INTO geocordon.country (code, name) VALUES (:code, :code) ON CONFLICT DO NOTHING"
                )
                connection.execute(text(statement), {"code": country})
            for row in UNITS.values():
                insert(connection, "unit", row)

    def run(self, statement, **parameters):
        with self.database.begin() as connection:
            result = connection.execute(text(statement), parameters)
            return result.all() if result.returns_rows else None

    def location(self, *candidates):
        """Store candidates, each a unit's name or made by `at`, and return their key."""
        key = next(self._numbers)
        with self.database.begin() as connection:
            insert(connection, "location", {"key": key})
            for rank, candidate in enumerate(candidates, 1):
                row = at(candidate) if isinstance(candidate, str) else candidate
                insert(connection, "candidate", {"location_key": key, "rank": rank, **row})
        return key

    def site(self, *candidates, id=None, register="own", sample=False, **more):
        """Register a site, and return its key."""
        location = self.location(*candidates)
        id = id or f"{location:05}"
        [(register_key,)] = self.run(
            "INSERT INTO geocordon.register (name, is_sample) VALUES (:name, :sample)"
            " ON CONFLICT (name) DO UPDATE SET version = register.version + 1 RETURNING key",
            name=register,
            sample=sample,
        )
        [(manufacturer_key,)] = self.run(
            "INSERT INTO geocordon.manufacturer (register_key, id, name) VALUES (:register, :id, :id)"
            " ON CONFLICT (register_key, id) DO UPDATE SET id = :id RETURNING key",
            register=register_key,
            id=id,
        )
        row = {
            "name": f"Maker {id}",
            "address": f"{location} Mill Lane",
            "country": "Xland",
            "status": "verified",
        }
        row |= {"confidence": 1, "quality_score": 1, "location_key": location}
        row |= {"manufacturer_key": manufacturer_key, "register_key": register_key}
        with self.database.begin() as connection:
            return insert(connection, "site", row | more, returning="key")

    def row(self, zone, *candidates):
        """Return the row that a zone's list has for a site with these candidates."""
        register = f"alone {next(self._numbers)}"
        self.site(*candidates, register=register)
        [row] = screen(self.database, zone, [register], verdicts=VERDICTS).rows
        return row

    def verdict(self, zone, *candidates):
        return self.row(zone, *candidates).verdict

    def move(self, site, *candidates, **more):
        """Put a site elsewhere, as verifying it again would."""
        row = {"location_key": self.location(*candidates), **more}
        columns = ", ".join(f"{name} = :{name}" for name in row)
        self.run(f"UPDATE geocordon.site SET {columns} WHERE key = :site", site=site, **row)

    def rows(self, *measures, **plan):
        """Return a plan's list by firm id."""
        return {row.id: row for row in preview(self.database, "unsaved", Plan(measures, **plan)).rows}

    def issue(self, *measures, name="spill", **plan):
        """Issue an incident's next version: of these measures, or with none, of its draft."""
        known = {incident.name: incident for incident in list_incidents(self.database)}
        incident = known.get(name) or create(self.database, name, Plan())
        if measures:
            incident = amend(self.database, name, Plan(measures, **plan), incident.revision)
        return issue(self.database, name, incident.revision)


def day(offset):
    return date.today() + timedelta(offset)


def measure(where, action="ban", name="main", **more):
    """Return a measure on a zone or a unit's name, in force since last month."""
    zone = region(where) if isinstance(where, str) else where
    return Measure(name, zone, action, **{"starts": day(-30)} | more)
