"""Imports publishers' own files, then verifies and screens an address in each commune of one country.

python bench/gazetteer_import.py FOLDER, where FOLDER has the files that SAMPLES names.
"""

import sys
import time
from pathlib import Path

import geopandas
from scratch import scratch_database

from geocordon.gis.database import Database
from geocordon.gis.gazetteer import find_unit
from geocordon.gis.gazetteer.changes import import_gazetteer
from geocordon.gis.resolver import Verifier
from geocordon.gis.zones import Circle, judge

SAMPLES = (
    ("CF", "cod-ab/caf_admin?.parquet"),
    ("IR", "cod-ab/irn_*.shp"),
    ("SZ", "geoboundaries/SWZ-ADM?.geojson"),
    ("LK", "geoboundaries/*LKA-ADM2*.geojson"),
    ("SG", "geonames/dump/SG.zip"),
    ("LU", "geonames/postal/LU.txt"),
    ("LU", "geonames/postal/LU.zip"),
    ("IR", "geonames/admin?Codes*.txt"),
)


def import_samples(database: Database, folder: Path) -> None:
    print(f"{'layer':50}{'features':>9}{'matched':>9}{'added':>7}{'left out':>10}{'seconds':>9}")
    for country, pattern in SAMPLES:
        started = time.perf_counter()
        for report in import_gazetteer(database, sorted(folder.glob(pattern)), country).reports:
            counts = f"{report.features:9}{report.matched:9}{report.added:7}{report.count('left out'):10}"
            print(f"{country} {report.title[:46]:47}{counts}{time.perf_counter() - started:9.1f}")


def screen_communes(database: Database, folder: Path) -> None:
    communes = geopandas.read_parquet(folder / "cod-ab/caf_admin3.parquet")
    verifier, resolved, inside, outside = Verifier(database), 0, 0, 0
    for row in communes.itertuples():
        found = verifier.verify(
            f"12 Avenue du Marché, {row.adm3_name}, {row.adm2_name}, {row.adm1_name}", "CF"
        )
        unit = find_unit(database, f"CF:{row.adm3_pcode}")
        assert unit.lat and unit.lon and unit.radius_km
        resolved += found.level3_code == unit.code
        around = Circle(unit.lat, unit.lon, unit.radius_km + 1)
        beside = Circle(unit.lat + (unit.radius_km + 10) / 110, unit.lon, 5)
        inside += judge(database, around, [found.candidates])[0].verdict == "inside"
        outside += judge(database, beside, [found.candidates])[0].verdict == "outside"
    print(f"\nOf {len(communes)} Central African communes, an address resolves to its own in {resolved},")
    print(f"is inside a circle just around the polygon in {inside}, and outside one beside it in {outside}.")


if __name__ == "__main__":
    with scratch_database() as scratch:
        import_samples(scratch, Path(sys.argv[1]))
        screen_communes(scratch, Path(sys.argv[1]))
