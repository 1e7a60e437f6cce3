"""How well the validity models tell real addresses from spoilt copies of them.

python bench/validity.py FILE... [--country FR] [--roberta FOLDER] [--most 10000]

Each FILE is a table of real addresses. Every one counts as valid, and gets one of the five augmentations.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from geocordon.classifier.validity.augmentations import AUGMENTATIONS, spoil
from geocordon.classifier.validity.inference import Ensemble
from geocordon.classifier.validity.prior import PRIOR_LOG_ODDS
from geocordon.classifier.weights import SHIPPED
from geocordon.cli.terminal import echo_table
from geocordon.data.countries import country_code
from geocordon.gis.tables import read_table

Scorer = Callable[[Sequence[str], Sequence[str]], np.ndarray]


def read_addresses(path: Path) -> list[tuple[str, str]]:
    table = read_table(path, required=None)
    if "adresse_uai" not in table.columns:
        return table.addresses()
    # The French ministry of higher education's list, which the RoBERTa paper also used.
    columns = ("adresse", "lieu_dit", "boite_postale", "code_postal", "localite_acheminement")
    rows = zip(*(table.column(f"{column}_uai") for column in columns), strict=True)
    return [
        (", ".join(filter(None, [*lines, f"{postcode} {town}"])), "FR") for *lines, postcode, town in rows
    ]


def real_addresses(paths: list[Path], only: str) -> list[tuple[str, str]]:
    typed = dict.fromkeys(pair for path in paths for pair in read_addresses(path))
    coded = [(address, country_code(country) or "") for address, country in typed if address.strip()]
    return [(address, code) for address, code in coded if only in ("", code)]


def timed(scorer: Scorer, addresses: list[str], countries: list[str]) -> tuple[np.ndarray, int]:
    started = time.process_time()
    odds = np.concatenate(
        [
            scorer(addresses[at : at + 2000], countries[at : at + 2000])
            for at in range(0, len(addresses), 2000)
        ]
    )
    return odds, round(len(addresses) / (time.process_time() - started))


def figures(odds: np.ndarray, kinds: np.ndarray) -> list[str]:
    """At even odds, since half the addresses are spoilt. F1 is that of the valid ones."""
    valid, passed = kinds == "", odds > 0
    caught = [np.mean(~passed[kinds == kind]) for kind in AUGMENTATIONS]
    scores = (
        np.mean(passed == valid),
        f1_score(valid, passed),
        roc_auc_score(valid, odds),
        passed[valid].mean(),
    )
    return [f"{score:.1%}" for score in (*scores, *caught)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--country", default="")
    parser.add_argument("--roberta", type=Path)
    parser.add_argument("--most", type=int, default=10_000)
    options, rng = parser.parse_args(), Random(1)
    real = real_addresses(options.files, options.country)
    real = rng.sample(real, min(options.most, len(real)))
    by_country = defaultdict(list)
    for address, country in real:
        by_country[country].append(address)
    spoilt = [spoil(address, rng.choice(by_country[country]), rng) for address, country in real]
    addresses = [address for address, _ in real] + [address for _, address in spoilt]
    countries, kinds = (
        [country for _, country in real] * 2,
        np.array([""] * len(real) + [kind for kind, _ in spoilt]),
    )

    ensemble = Ensemble(SHIPPED / "validity")
    terms, speed = timed(ensemble.terms, addresses, countries)
    rows = [
        ("Ensemble", speed, *figures(terms @ ensemble.weights - PRIOR_LOG_ODDS, kinds)),
        ("Parsed features", None, *figures(terms[:, 1], kinds)),
        ("Character RNN", None, *figures(terms[:, 2], kinds)),
    ]
    if options.roberta:
        from geocordon.classifier.validity.roberta import Roberta

        odds, speed = timed(Roberta(options.roberta).log_odds, addresses, countries)
        rows.append(("RoBERTa", speed, *figures(odds - PRIOR_LOG_ODDS, kinds)))
    print(f"{len(real):,} real addresses, and as many spoilt")
    echo_table(("Model", "A CPU second", "Accuracy", "F1", "ROC AUC", "Real passed", *AUGMENTATIONS), rows)


if __name__ == "__main__":
    main()
