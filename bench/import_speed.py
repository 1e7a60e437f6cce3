"""How long the whole command `register import` takes, and its memory.

    python bench/import_speed.py [ROWS...]

The addresses are generated and all different: past 100,000 they come round again under another gate number.
The gazetteer is loaded beforehand. CPU time and memory are the command's, without the database server's.
The peak never reads below this script's own, which a child process inherits.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from generated import SHARES, generated_sites
from scratch import scratch_database

from geocordon.cli.terminal import echo_table
from geocordon.gis.tables import write_table

COLUMNS = ("id", "name", "address", "country", "products", "registered")
DISTINCT = 100_000


def timed_import(path: Path) -> tuple[float, float, int]:
    command = [Path(sys.executable).with_name("geocordon"), "register", "import", path]
    started = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"importing {path} failed")
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    sizes = [int(size) for size in sys.argv[1:]] or [100_000, 1_000_000]
    sites = [
        (site.firm, text, site.country) for site, text in generated_sites(min(max(sizes), DISTINCT), 0.3)
    ]

    def row(number: int, moved: bool) -> tuple[str, ...]:
        name, address, country = sites[number % len(sites)]
        gate = number // len(sites) + 100 * moved
        address = f"Gate {gate}, {address}" if gate else address
        return f"{number:08}", name, address, country, "Frozen fish", "2020-01-31"

    results = []
    for size in sizes:
        with scratch_database() as database:
            home = database.folder("bench")
            write_table(home / "few.csv", COLUMNS[2:4], [("1 Harbour Road", country) for country in SHARES])
            timed_import(home / "few.csv")
            for work, moved in {"first": 0, "unchanged": 0, "1% moved": size // 100}.items():
                write_table(home / "many.csv", COLUMNS, (row(n, n < moved) for n in range(size)))
                results.append((size, work, *timed_import(home / "many.csv")))
    echo_table(("rows", "import", "seconds", "CPU seconds", "peak MB"), results)


if __name__ == "__main__":
    main()
