"""Addresses whose true unit is known, for fitting and checking the ranking. It needs no database."""

import csv
import pickle
import re
import tempfile
import zlib
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from geocordon.classifier.generator import Generator
from geocordon.data.pack import read_pack
from geocordon.data.templates import template_for
from geocordon.gis.code_digest import code_digest
from geocordon.gis.gazetteer.catalogue import catalogue
from geocordon.gis.resolver.index.building import build_index
from geocordon.gis.resolver.index.store import read_index, write_index
from geocordon.gis.resolver.index.tables import POSTCODE
from geocordon.gis.resolver.index.tree import grouped
from geocordon.gis.resolver.index.world import WORLD, world_pack
from geocordon.gis.resolver.pipeline import Resolver

CACHE = Path(tempfile.gettempdir()) / "geocordon-ranking"
LABELLED_SETS = ("cn", "jp", "kr", "kh", "world", "traps")
GENERATED = {
    1200: "CN JP KR KH",
    400: "US IN GB FR CA TW VN AU DE TH ID TR IT ES MX MY PL",
    120: "HK NZ PH RU NL BE CH AT PT AR CL PE IE ZA GR DK SE NO CZ HU RO UA AE EC CO BD PK",
}
MOST_OF_A_COUNTRY = 900  # from one file


class Example(NamedTuple):
    source: str
    id: str
    country: str
    address: str
    code: str  # of the deepest unit that is known to hold the site

    @property
    def is_held_out(self):
        return is_held_out(self.id)


def is_held_out(key):
    return zlib.crc32(key.encode()) % 3 == 0


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@cache
def index_of(country):
    digest = catalogue()[country]["digest"] if country else "all"
    path = CACHE / f"{country}-{digest}-{code_digest('geocordon.gis.resolver.index.building')}.index"
    if not path.exists():
        pack = read_pack(country) if country != WORLD else world_pack(catalogue())
        write_index(path, build_index(pack, bool(country and catalogue()[country].get("complete"))))
    return read_index(path)


@cache
def positions(country):
    """Return each unit's position in the index, by its code."""
    return {code: position for position, code in enumerate(index_of(country).unit_texts[1])}


def pack_resolver(use_tagger=True):
    return Resolver(index_of, catalogue().keys(), use_tagger)


def all_examples(folder, register):
    """They are kept between runs; delete the file after a change to the packs' codes or to the generator."""
    if not (path := CACHE / "examples.pickle").exists():
        examples = [
            *labelled(folder),
            *drilled(folder),
            *located(folder),
            *by_postcode(register),
            *generated(),
        ]
        path.write_bytes(pickle.dumps(list(map(tuple, examples))))
    examples = map(Example._make, pickle.loads(path.read_bytes()))
    return [example for example in examples if example.code in positions(example.country)]


def labelled(folder):
    for name in LABELLED_SETS:
        labels = {row["id"]: row for row in read(folder / "labels" / f"{name}.csv")}
        for row in read(folder / "addresses" / f"{name}.csv"):
            label = labels[row["id"]]
            if row["country"] in catalogue() and label["flag"] != "ambiguous":
                yield Example(name, row["id"], row["country"], row["address"], _code(row["country"], label))


def _code(country, label):
    """A label is a code, or a native name within the level above."""
    index, found = index_of(country), 0
    for text in filter(None, (label.get(f"level{level}", "").rpartition(":")[2] for level in (1, 2, 3))):
        within = range(found, index.units.end[found])
        by_name = (unit for unit in within if index.unit_texts[2][unit] == text)
        found = positions(country).get(text, found) if text.isascii() else next(by_name, found)
    return index.unit_texts[1][found] if found else ""


def drilled(folder):
    for path in sorted((folder / "drills").glob("*.csv")):
        for country, rows in _by_country(read(path)):
            for row, at_point in zip(rows, _units_at(country, rows), strict=True):
                code = _code(country, row)
                yield Example(
                    path.stem, row["id"], country, row["address"], code if row["level2"] else at_point or code
                )


def located(folder):
    points = {row["id"]: row for row in read(folder / "labels" / "located.csv")}
    for country, rows in _by_country(
        [row | points[row["id"]] for row in read(folder / "addresses" / "located.csv")]
    ):
        for row, code in zip(rows, _units_at(country, rows), strict=True):
            yield Example("located", row["id"], country, row["address"], code)


def _by_country(rows):
    groups = grouped((row["country"], row) for row in rows)
    return [(country, rows) for country, rows in sorted(groups.items()) if country in catalogue()]


def _units_at(country, rows):
    """Return the deepest unit, down to level 2, that holds each row's point and all within a kilometre."""
    codes, with_point = [""] * len(rows), [at for at, row in enumerate(rows) if row["lat"]]
    if with_point:
        units = read_pack(country).units.sort_by("level").to_pylist()
        units = [
            u for u in units if u["level"] in (1, 2) and u["boundary_origin"] != "parent" and not u["retired"]
        ]
        points = shapely.points([(float(rows[at]["lon"]), float(rows[at]["lat"])) for at in with_point])
        tree = shapely.STRtree(shapely.buffer(points, 0.01, quad_segs=2))
        shapes = np.array([shapely.from_wkb(unit["geometry"]) for unit in units], object)
        for unit, point in tree.query(shapes, "contains").T.tolist():
            codes[with_point[point]] = units[unit]["code"]
    return codes


def by_postcode(register):
    """Let a postcode that agrees with a name be the label, and take it out. Some addresses lose more."""
    rng, resolver = Random(1), pack_resolver()
    for country, rows in _by_country(read(register)):
        rows, index = rng.sample(rows, min(len(rows), 2 * MOST_OF_A_COUNTRY)), index_of(country)
        for ranking in resolver.rankings([row["address"] for row in rows], country):
            some, rows = rows[: ranking.size], rows[ranking.size :]
            clues = ranking.clues[ranking.uses_of(ranking.best[ranking.parts[ranking.best] > 1])[1].clue]
            clues = clues[(clues.rank == POSTCODE) & clues.is_plain & (clues.whole < 0)]
            for at, unit, written in zip(
                clues.row, clues.unit, ranking.numbers.written[clues.source], strict=True
            ):
                if written in (address := some[at]["address"]):
                    address = address.replace(written, "")
                    if rng.random() < 0.25:
                        address = ",".join(re.split(",|  ", address)[: rng.randint(1, 2)])
                    code = index.unit_texts[1][index.units.path[unit, :3].max()]
                    yield Example("register", some[at]["id"], country, address, code)


def generated():
    rng = Random(7)
    for count, countries in GENERATED.items():
        for country in countries.split():
            generator, native = Generator(read_pack(country)), template_for(country)["native"]
            for number in range(count):
                site = generator.site(rng, native=rng.random() < native)
                text = generator.write(site, rng, rng.choice((0.3, 1.0))).text
                yield Example(
                    "generated",
                    f"{country}{number}",
                    country,
                    text,
                    site.units[-1].code if site.units else "",
                )
