"""Scoring pairs of records."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from geocordon.classifier.matcher.features import METHODS, Pair, pair_features
from geocordon.classifier.matcher.names import are_numbered_apart
from geocordon.classifier.matcher.siamese import Encoder
from geocordon.classifier.weights import CARD, chance, model_folder, read_card

DEFAULT_METHOD = "combined"
THRESHOLD = 0.5
# Training has as many wrong sites as right ones, but two records of one name are mostly of one site.
_SITE_GIVEN_NAME = 2.0
_AT_MOST_WHEN_APART = -1.0  # log odds, for No. 12 and No. 14, or Plant 1 and Plant 2
# The very same name in another street of one town is mostly a second gate, a move or the firm's office.
_ACROSS_TOWN = 0.4
_AT_ONCE = 4000


class Likeness(NamedTuple):
    score: float  # that they are one firm at one site
    name: float  # that the names are one
    site: float  # that the addresses are of one site, whatever the names
    premises: float  # the same, but 0 unless they agree on something as narrow as a house number
    margin: float  # the sum of log odds, which still tells pairs apart where `score` is close to 1


def compare(pairs: Sequence[Pair], method: str = DEFAULT_METHOD) -> Iterator[Likeness]:
    folder = model_folder("matcher")
    encoder, methods = _load(folder, (folder / CARD).stat().st_mtime_ns)
    for start in range(0, len(pairs), _AT_ONCE):
        chunk = pairs[start : start + _AT_ONCE]
        features = pair_features(chunk, encoder)
        name, site = (
            methods[method][part][0] + getattr(features, part)[:, columns] @ methods[method][part][1:]
            for part, columns in METHODS[method].items()
        )
        name[[not (first.name_letters and second.name_letters) for first, second in chunk]] = -np.inf
        site[[not (first.address_letters and second.address_letters) for first, second in chunk]] = 0
        given_name = site + _SITE_GIVEN_NAME
        if method in ("elements", "combined"):
            _cap(name, [are_numbered_apart(*pair) for pair in chunk])
            _cap(given_name, [found.is_another_door for found in features.agreements])
            across_town = [
                first.name_letters == second.name_letters and found.is_another_street_of_the_town
                for (first, second), found in zip(chunk, features.agreements, strict=True)
            ]
            given_name[across_town] = _ACROSS_TOWN
        premises = chance(site) * [found.names_the_premises for found in features.agreements]
        columns = chance(name) * chance(given_name), chance(name), chance(site), premises, name + site
        yield from map(Likeness, *(column.tolist() for column in columns), strict=True)


def _cap(log_odds: np.ndarray, where: list[bool]) -> None:
    log_odds[where] = np.minimum(log_odds[where], _AT_MOST_WHEN_APART)


@lru_cache(maxsize=1)
def _load(folder: Path, changed: int) -> tuple[Encoder, dict[str, dict[str, list[float]]]]:
    return Encoder(folder), read_card(folder)["methods"]
