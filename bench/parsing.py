"""How often `parse` gets the house number, street and postcode all right, and how fast it is.

    python bench/parsing.py streets.csv [--misses]

The file has the columns address, country, house_number, street and postcode. Misses are shown for the odd
rows only, which keeps the even rows as a test that nobody has read.
"""

import argparse
import csv
import time
from pathlib import Path
from statistics import fmean

from geocordon.classifier.tagger.inference import load_tagger
from geocordon.classifier.tokens import tokenize
from geocordon.cli.terminal import echo_table
from geocordon.data.folding import fold
from geocordon.gis.parsing import parse_addresses

FIELDS = ("house_number", "street", "postcode")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("file", type=Path)
    arguments.add_argument("--misses", action="store_true")
    options = arguments.parse_args()
    with options.file.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    tagger, started = load_tagger(), time.process_time()
    tagger.probabilities([tokenize(row["address"]) for row in rows], [row["country"] for row in rows])
    tagged = time.process_time()
    found = [
        parsed.typed if parsed else {}
        for parsed in parse_addresses([(row["address"], row["country"]) for row in rows])
    ]
    seconds = {"tagging": tagged - started, "parsing": time.process_time() - tagged}

    right = [
        [fold(row[name]) == fold(typed.get(name, "")) for name in FIELDS]
        for row, typed in zip(rows, found, strict=True)
    ]
    parts = {"odd rows (studied)": right[::2], "even rows (unread)": right[1::2], "all": right}
    table = [
        [title, len(part), *(f"{fmean(column):.1%}" for column in (*zip(*part, strict=True), map(all, part)))]
        for title, part in parts.items()
    ]
    echo_table(["Rows", "Count", *FIELDS, "all three"], table)
    print(", ".join(f"{step} {1e6 * spent / len(rows):.0f} µs an address" for step, spent in seconds.items()))
    if options.misses:
        for row, typed, marks in list(zip(rows, found, right, strict=True))[::2]:
            wrong = [
                f"{name} {typed.get(name, '')!r}, not {row[name]!r}"
                for name, mark in zip(FIELDS, marks, strict=True)
                if not mark
            ]
            if wrong:
                print(row["country"], row["address"], "|", "; ".join(wrong))


if __name__ == "__main__":
    main()
