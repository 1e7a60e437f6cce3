"""Writes backups/schema-NNNN.zip, which every later release must restore: `python tests/make_backup.py`.

Run it before a release. The files of released schema versions are never made again.
"""

import os
import tempfile
from datetime import date
from pathlib import Path

import small_world

from geocordon.data import pack
from geocordon.gis import incidents, review
from geocordon.gis.access import Actor, Role
from geocordon.gis.database import connect, stop_server
from geocordon.gis.database.backups import backup
from geocordon.gis.database.migration import known_versions
from geocordon.gis.gazetteer.changes import add_alias, import_gazetteer
from geocordon.gis.registers import import_register, search_sites
from geocordon.gis.zones import region

OFFICIAL = Actor("official", Role.APPROVER, signed_in=False)
REGISTER = """id,name,address,country
1,Example Dairy,"1 Mill Lane, Birchholm, Northmark",Iceland
2,Example Smokehouse,"2 Harbour Road, Quayside, Cedarvik, Southmark",Iceland
3,Example Bakery,"3 Oven Street, Alderby",Iceland
"""
UNITS = "Level_1,Level_2,Level_3\nSouthmark,Cedarvik,Millside\nSouthmark,Cedarvik,Quayside\n"


def fill(database, folder):
    (folder / "makers.csv").write_text(REGISTER)
    (folder / "units.csv").write_text(UNITS)
    import_gazetteer(database, [folder / "units.csv"], "IS", actor=OFFICIAL)
    add_alias(database, "IS-1", "Nordmark", OFFICIAL)
    import_register(database, folder / "makers.csv", actor=OFFICIAL)
    [bakery] = search_sites(database, "Bakery")
    review.decide(database, bakery.key, region="IS:11", evidence="Its certificate", actor=OFFICIAL)
    ban = incidents.Measure("ban", region(database, "IS-1"), starts=date(2020, 1, 1))
    draft = incidents.create(database, "spill", incidents.Plan(measures=(ban,)), OFFICIAL)
    incidents.issue(database, "spill", draft.revision, OFFICIAL)


def main():
    path = Path(__file__).parent / "backups" / f"schema-{known_versions()[-1]}.zip"
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GEOCORDON_HOME=home, GEOCORDON_DATABASE_URL="")
        pack.PACKS = small_world.write(Path(home, "packs"))
        try:
            fill(database := connect(), Path(home))
            backup(database, path)
        finally:
            stop_server()
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
