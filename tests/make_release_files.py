"""Writes backups/released-NNNN.zip, which every later release must open.

Run it with the code of a release. The file of a released schema version is never made again.
"""

import os
import subprocess
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

import small_world

from geocordon.cli.main import geocordon
from geocordon.data import pack
from geocordon.gis import review
from geocordon.gis.database import connect, stop_server
from geocordon.gis.database.migration import known_versions
from geocordon.gis.database.programs import programs
from geocordon.gis.registers import search_sites

FILES = {
    "units.csv": "Level_1,Level_2,Level_3\nSouthmark,Cedarvik,Millside\nSouthmark,Cedarvik,Quayside\n",
    "makers.csv": """id,name,address,country
1,Example Dairy,"1 Mill Lane, Birchholm, Northmark",Iceland
2,Example Smokehouse,"2 Harbour Road, Quayside, Cedarvik, Southmark",Iceland
3,Example Bakery,"3 Oven Street, Alderby",Iceland
""",
    "more.csv": """id,name,address,country,products
4,Example Cannery,"4 Weir Street, Millbrook, Cedarvik",Iceland,canned fish
4,Example Cannery,"9 Kiln Road, Birchholm",Iceland,seaweed
5,=Example Farm,"5 Byre Lane, Southmark",Iceland,spinach
6,Example Salt,"6 Pan Road",Iceland,
""",
}
ISSUED = (("spill", 1), ("fallout", 1), ("fallout", 2), ("fallout", 3))


def run(*commands):
    for command in commands:
        geocordon(command.split(), standalone_mode=False)


def place(database, name, **where):
    [site] = search_sites(database, name)
    review.decide(database, site.key, evidence="Its certificate", **where)


def fill(database):
    for name, text in FILES.items():
        Path(name).write_text(text)
    run(
        "gazetteer import units.csv --country IS",
        "gazetteer alias IS-1 Nordmark",
        "register import makers.csv",
    )
    place(database, "Bakery", region="IS:11")
    run("incident create spill --region IS-1 --from 2020-01-01", "incident issue spill")
    run("register import more.csv")
    place(database, "Salt", pin="10.5,0.3")
    run(
        "incident create fallout --circle 10.5,0.25,20 --region IS-1 --from 2021-03-01 --product fish",
        "incident add-measure fallout ring --ring 10.5,0.25,20,60 --action test --until 2099-01-01",
        "incident issue fallout",
        "incident exempt fallout --firm 1 --reason Tested --until 2098-01-01",
        "incident issue fallout",
        "incident lift fallout --region IS:12",
        "incident amend fallout --measure ring --action certify",
        "incident create rumour --region IS-2",
    )


def save(database, archive):
    for name, number in ISSUED:
        run(f"incident export {name} --version {number} --output {name}-{number}.csv")
        archive.write(f"{name}-{number}.csv", f"lists/{name}-{number}.csv")
    run("db backup backup.zip")
    archive.write("backup.zip")
    options = ["--no-owner", "--inserts", "--schema=geocordon", "--schema=api"]
    dump = subprocess.check_output([programs() / "pg_dump", *options, database.url], text=True)
    lines = [line for line in dump.splitlines() if not line.startswith(("\\restrict", "\\unrestrict"))]
    archive.writestr("database.sql", "\n".join(lines))


def main():
    path = Path(__file__).resolve().parent / "backups" / f"released-{known_versions()[-1]}.zip"
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ.update(GEOCORDON_HOME=home, GEOCORDON_DATABASE_URL="", LOGNAME="official")
        pack.PACKS = small_world.write(Path(home, "packs"))
        try:
            fill(database := connect())
            with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
                save(database, archive)
        finally:
            stop_server()
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
