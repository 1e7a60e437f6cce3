"""Times the database's start, a country's first use, loading every pack, and a backup of them all.

python bench/gazetteer_speed.py
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scratch import scratch_database

from geocordon.data.pack import PACKS
from geocordon.gis.database import stop_server

COMMAND = Path(sys.executable).with_name("geocordon")
LARGEST = 4


def timed(label: str, *arguments: object) -> None:
    started, used = time.perf_counter(), child_seconds()
    subprocess.run([COMMAND, *map(str, arguments)], check=True, capture_output=True)
    print(f"{label:44}{time.perf_counter() - started:8.2f}{child_seconds() - used:14.2f}", flush=True)


def child_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    sizes = {pack.name: sum(file.stat().st_size for file in pack.iterdir()) for pack in PACKS.glob("??")}
    print(f"{'whole command':44}{'seconds':>8}{'its own CPU':>14}")
    with scratch_database():
        timed("db url, server running", "db", "url")
        stop_server()
        timed("db url, server stopped", "db", "url")
        timed("gazetteer status", "gazetteer", "status")
        for country in sorted(sizes, key=sizes.__getitem__)[-LARGEST:]:
            timed(
                f"first verify in {country}, a {sizes[country] / 1e6:.1f} MB pack",
                "verify",
                "1 Mill Road",
                "--country",
                country,
            )
    with scratch_database(), tempfile.TemporaryDirectory() as folder:
        timed(f"gazetteer load --all, {len(sizes)} packs", "gazetteer", "load", "--all")
        timed("db backup of them all", "db", "backup", Path(folder, "all.zip"))
        timed("db restore, with its own backup", "db", "restore", Path(folder, "all.zip"))


if __name__ == "__main__":
    main()
