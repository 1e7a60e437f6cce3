"""Time verification through the command and through Python: `python bench/verify_speed.py REGISTER`.

REGISTER is a table of addresses that are all different. Its countries are loaded before anything is timed.
"""

import csv
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from scratch import scratch_database

from geocordon.gis.resolver import Verifier
from geocordon.gis.tables import read_table

COMMAND = Path(sys.executable).with_name("geocordon")
ROUNDS = 9
ONE_ADDRESS = ("41 Songling Road, Laoshan District, Qingdao", "--country", "CN")


def timed(*arguments, runs=3):
    """Return the command's best time in seconds, and the peak memory of its largest process in MB."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        process = subprocess.Popen(
            [COMMAND, "verify", *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - started)
        process.returncode = status
        assert status == 0, arguments
    return min(times), usage.ru_maxrss / 1024


def main(register):
    pairs = read_table(register).addresses()
    with scratch_database() as database:
        folder = database.folder("bench")
        output = ("--output", folder / "verified.csv")
        timed("--input", register, *output, runs=1)

        # Start-up is the time for a table with one row of each country.
        with (folder / "few.csv").open("w", encoding="utf-8", newline="") as file:
            one_each = {country: (address, country) for address, country in pairs}
            csv.writer(file).writerows([("address", "country"), *one_each.values()])
        start_up, _ = timed("--input", folder / "few.csv", *output)
        print(f"{len(pairs):,} rows; start-up with {len(one_each)} countries: {start_up:.2f} s")
        # One and two processes take turns, so that both meet the same load on a shared host.
        rounds = [
            [timed("--input", register, *output, "--jobs", n, runs=1) for n in (1, 2)] for _ in range(ROUNDS)
        ]
        for jobs, runs in enumerate(zip(*rounds, strict=True), 1):
            rates = [(len(pairs) - len(one_each)) / (seconds - start_up) for seconds, _ in runs]
            print(
                f"--jobs {jobs}, after start-up: {min(rates):,.0f} to {max(rates):,.0f}/s,"
                f" median {statistics.median(rates):,.0f}/s; {max(memory for _, memory in runs):.0f} MB"
            )
        gain = statistics.median((one[0] - start_up) / (two[0] - start_up) for one, two in rounds)
        print(f"two processes are {gain:.2f} times as fast as one (median of the rounds)")
        print(f"one address, whole command: {timed(*ONE_ADDRESS)[0]:.2f} s")

        verifier, calls = Verifier(database), []
        for address, country in pairs[:3000]:
            started = time.perf_counter()
            verifier.verify(address, country)
            calls.append(1000 * (time.perf_counter() - started))
        print(f"from Python: median {statistics.median(calls):.1f} ms, mean {statistics.fmean(calls):.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
