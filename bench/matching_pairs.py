"""F1 of each matching method on labelled pairs, at the default threshold.

python bench/matching_pairs.py FOLDER

FOLDER holds fodors_zagats_nophone.csv, oar_facility_match_pairs.jsonl and toponym_pairs_lgm_test.tsv. The
matcher was designed with some cases of the first two in view. The rest, every fourth restaurant and every
second factory pair, are also scored alone.
"""

import csv
import json
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scratch import scratch_database

from geocordon.classifier.matcher.features import METHODS, Pair
from geocordon.classifier.matcher.inference import THRESHOLD, compare
from geocordon.classifier.matcher.records import Record
from geocordon.cli.terminal import echo_table
from geocordon.gis.database import Database
from geocordon.gis.matching.duplicates import likely_pairs
from geocordon.gis.matching.identities import Maker, read_makers
from geocordon.gis.progress import silent
from geocordon.gis.resolver import Verifier


class Cases(NamedTuple):
    pairs: list[Pair]
    same: np.ndarray
    unread: np.ndarray
    matches: tuple[int, int]  # in all and among the unread, with any that blocking lost
    field: str = "score"


def restaurants(database: Database, folder: Path) -> Cases:
    """Every pair of the two guides counts, but only those that blocking lets through are scored."""
    with (folder / "fodors_zagats_nophone.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, skipinitialspace=True))
    ids = [int(row["unique_id"].strip("'")) for row in rows]
    typed = [Maker(row["name"], f"{row['address']}, {row['city']}", "US") for row in rows]
    records, _ = read_makers(Verifier(database), typed, silent)
    found = likely_pairs(records, silent)
    twice = [key for key, count in Counter(ids).items() if count > 1]
    return Cases(
        [(records[one], records[other]) for one, other in found],
        np.array([ids[one] == ids[other] for one, other in found]),
        np.array([ids[one] % 4 == 3 for one, _ in found]),
        (len(twice), sum(key % 4 == 3 for key in twice)),
    )


def factories(database: Database, folder: Path) -> Cases:
    lines = (folder / "oar_facility_match_pairs.jsonl").read_text(encoding="utf-8").splitlines()
    rows = list(map(json.loads, lines))
    typed = [Maker(*(row[side][key] for key in Maker._fields[:3])) for row in rows for side in "ab"]
    records, _ = read_makers(Verifier(database), typed, silent)
    return _labelled(list(zip(records[::2], records[1::2], strict=True)), [row["match"] for row in rows])


def place_names(folder: Path) -> Cases:
    lines = (folder / "toponym_pairs_lgm_test.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    matches = sum(row[2] == "TRUE" for row in rows)
    pairs = [(Record(row[0], ""), Record(row[1], "")) for row in rows]
    return _labelled(pairs, [row[2] == "TRUE" for row in rows])._replace(
        field="name", unread=np.ones(len(rows), bool), matches=(matches, matches)
    )


def _labelled(pairs: list[Pair], labels: list[bool]) -> Cases:
    same, unread = np.array(labels), np.arange(len(pairs)) % 2 == 1
    return Cases(pairs, same, unread, (same.sum(), same[unread].sum()))


def figures(cases: Cases, method: str) -> list[str]:
    found = np.array([getattr(each, cases.field) >= THRESHOLD for each in compare(cases.pairs, method)])
    right, (matches, unread) = found & cases.same, cases.matches
    return [
        f"{figure:.3f}"
        for figure in (
            right.sum() / found.sum(),
            right.sum() / matches,
            2 * right.sum() / (found.sum() + matches),
            2 * right[cases.unread].sum() / (found[cases.unread].sum() + unread),
        )
    ]


def main(folder: Path) -> None:
    with scratch_database() as database:
        sets = {"Fodors-Zagats": restaurants(database, folder), "Factories": factories(database, folder)}
    sets["Place names"] = place_names(folder)
    rows = [(name, method, *figures(cases, method)) for name, cases in sets.items() for method in METHODS]
    echo_table(("Pairs", "Method", "Precision", "Recall", "F1", "F1, unread cases"), rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
