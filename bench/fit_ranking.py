"""Fit the ranking's weights: `python bench/fit_ranking.py FOLDER REGISTER.csv`.

FOLDER has addresses/, labels/ and drills/, as docs/accuracy.md describes. A third of every set is held out.
It maximises the likelihood of each address's true unit, and rewrites gis/resolver/weights/ranking.toml.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ranking_examples import MOST_OF_A_COUNTRY, all_examples, pack_resolver, positions
from scipy import optimize, sparse

from geocordon.gis.resolver.arrays import greatest, starts_group
from geocordon.gis.resolver.index.tree import grouped
from geocordon.gis.resolver.ranking.leftovers import find_leftovers
from geocordon.gis.resolver.weights import LEFTOVERS, PATH, SETTINGS

NAMES = list(SETTINGS["features"])
EXPECTED = np.array([expected for expected, _ in SETTINGS["features"].values()])
# The features whose weight may differ by country.
NATIONAL = [
    NAMES.index(name)
    for name in (
        *("level 1", "level 2", "level 3", "place", "bare level 2", "bare level 3", "bare place"),
        *("abbreviation", "letters respelt", "typo", "retired unit", "type word is another kind's"),
        *("postcode", "postcode of a part", "postcode of a part's part", "start of a postcode"),
        *("name repeated for another unit", "no unit named", "no clue of its own", "anywhere in the country"),
        *("anywhere in a level-1 unit", "anywhere in a level-2 unit", "park named after a unit"),
        *("lone name: whole field", "district from a postcode alone"),
    )
]
# These are logs of probabilities, which count once by Bayes' rule. Wrong labels would flatten them.
BY_BAYES = (
    *("log expected share of sites", "log share of the unit", "log share of the postcode"),
    *("rarity of the postcode's unit", "rarity of the unit above it"),
)
# These are kept as expected too. The tagger knows most roads, which leaves few examples of what a road word
# says when it fails. And generated and shortened addresses end in a quarter more often than real ones do.
FIXED = (
    *BY_BAYES,
    "road or firm",
    "a far town or region follows",
    "a town narrows it, in a complete list",
    "a municipality has the last name",
)
ROUNDS = 2  # the weights decide which clues a chain takes, so its features are found afresh
PULL, NATIONAL_PULL = 2.0, 3.0  # towards the expected weights, and towards no difference
WRONG_SIGN = (
    300.0  # the pull on a weight whose sign is not the expected one, which other data would not bear out
)
WRONG_LABEL = 0.02
GENERATED_WEIGHT = 0.2
WORTH_FITTING = 12  # a wrong chain this far below the best is left out
SMALLEST_DIFFERENCE = 0.25


class Block(NamedTuple):
    """Some addresses of one country, with a row for each chain."""

    country: str
    features: np.ndarray
    starts: np.ndarray  # of each address's chains
    address: np.ndarray
    credit: np.ndarray  # the chance of the true unit if the chain is right
    weights: np.ndarray  # of the addresses
    if_wrong: np.ndarray  # the chance of each label if no chain is right, as when it is a mistake


def blocks_of(examples):
    counts, resolver = Counter((one.source, one.country) for one in examples), pack_resolver()
    for country, own in grouped((one.country, one) for one in examples).items():
        for ranking in resolver.rankings([one.address for one in own], country):
            some, own = own[: ranking.size], own[ranking.size :]
            weights = [
                GENERATED_WEIGHT
                if one.source == "generated"
                else min(MOST_OF_A_COUNTRY / counts[one.source, country], 1)
                for one in some
            ]
            yield block(ranking, np.array([positions(country)[one.code] for one in some]), np.array(weights))


def block(ranking, truths, weights):
    units, chains, uses = ranking.index.units, ranking.chains, ranking.uses[ranking.uses.repeats < 0]
    truth = truths[chains.row]
    credit = np.exp(units.prior[truth] - units.prior[chains.unit]) * units.holds(chains.unit, truth)
    credit[units.holds(truth, chains.unit)] = 1
    kept = (ranking.scores > ranking.scores[ranking.best][chains.row] - WORTH_FITTING) | (credit > 0)
    taken = sparse.csr_array((np.ones(len(uses)), (uses.chain, uses.clue)), (len(chains), len(ranking.clues)))
    features = (taken[kept] @ matrix(ranking.clue_features()) + matrix(ranking.chain_features)[kept]).astype(
        np.float32
    )
    row = chains.row[kept]
    # An address that names two places is left to the rule for leftovers, and must not flatten the weights.
    left = find_leftovers(ranking)
    left = left.chain[~left.is_part]
    otherwise = WRONG_LABEL * np.exp(0.7 * units.prior[truths])
    otherwise += LEFTOVERS.odds * greatest(chains.row[left], credit[left], ranking.size)
    return Block(
        ranking.index.country,
        features,
        np.flatnonzero(starts_group(row)),
        row,
        credit[kept],
        weights,
        otherwise,
    )


def matrix(features):
    columns = np.zeros((len(NAMES), len(next(iter(features.values())))), np.float32)
    for name, values in features.items():
        columns[NAMES.index(name)] = values
    return columns.T


def chances_of(block, weights):
    scores = (block.features @ weights.astype(np.float32)).astype(float)
    odds = np.exp(scores - np.maximum.reduceat(scores, block.starts)[block.address])
    return odds / np.add.reduceat(odds, block.starts)[block.address]


def loss(block, weights):
    """Return the negative log likelihood of the true units, and its gradient."""
    chances = chances_of(block, weights)
    right = np.add.reduceat(chances * block.credit, block.starts)
    slopes = (
        chances
        * (right[block.address] - block.credit)
        * (block.weights / (right + block.if_wrong))[block.address]
    )
    return -block.weights @ np.log(right + block.if_wrong), slopes.astype(np.float32) @ block.features


def weights_of(country):
    own = SETTINGS["differences"].get(country, {})
    return np.array([fitted + own.get(name, 0) for name, (_, fitted) in SETTINGS["features"].items()])


def curvature(block):
    """Return how sharply the loss bends in each direction, roughly."""
    shares = chances_of(block, weights_of(block.country))
    centred = block.features - np.add.reduceat(block.features * shares[:, None], block.starts)[block.address]
    return centred.T @ (centred * (shares * block.weights[block.address])[:, None])


def fit(blocks):
    """Search in coordinates in which the loss bends alike every way, which takes few steps."""
    countries, size = sorted({block.country for block in blocks}), len(NAMES)
    pulls = np.where(np.isin(NAMES, FIXED), 1e6, PULL)
    bends = {
        country: sum(curvature(one) for one in blocks if one.country == country) for country in countries
    }
    whole = sum(bends.values()) + np.diag(pulls)
    owns = (
        bend[np.ix_(NATIONAL, NATIONAL)] + NATIONAL_PULL * np.eye(len(NATIONAL)) for bend in bends.values()
    )
    basis = sparse.block_diag(
        [sparse.coo_array(np.linalg.inv(np.linalg.cholesky(bend)).T) for bend in (whole, *owns)], "csr"
    )
    common = weights_of("")
    start = np.concatenate([common, *((weights_of(country) - common)[NATIONAL] for country in countries)])
    centre = np.pad(EXPECTED, (0, len(start) - size))
    pulls = np.pad(pulls, (0, len(start) - size), constant_values=NATIONAL_PULL)

    def parts(values):
        return values[:size], dict(zip(countries, values[size:].reshape(len(countries), -1), strict=True))

    def objective(step):
        values = start + basis @ step
        total, gradient = pulls @ (values - centre) ** 2 / 2, pulls * (values - centre)
        (common, own), (common_slope, own_slope) = parts(values), parts(gradient)
        reversed_by = np.where(common * EXPECTED < 0, common, 0)
        total += WRONG_SIGN * reversed_by @ reversed_by / 2
        common_slope += WRONG_SIGN * reversed_by
        for block in blocks:
            weights = common.copy()
            weights[NATIONAL] += own[block.country]
            value, slope = loss(block, weights)
            total += value
            common_slope += slope
            own_slope[block.country] += slope[NATIONAL]
        return total, basis.T @ gradient

    found = optimize.minimize(objective, 0 * start, jac=True, method="L-BFGS-B", options={"maxiter": 50})
    common, own = parts(start + basis @ found.x)
    SETTINGS["features"] = {
        name: [EXPECTED[at].item(), round(common[at].item(), 2)] for at, name in enumerate(NAMES)
    }
    SETTINGS["differences"] = {
        country: {
            NAMES[at]: round(one, 1)
            for at, one in zip(NATIONAL, row.tolist(), strict=True)
            if abs(one) > SMALLEST_DIFFERENCE
        }
        for country, row in own.items()
    }


def mean_loss(blocks):
    return sum(loss(one, weights_of(one.country))[0] for one in blocks) / sum(
        one.weights.sum() for one in blocks
    )


def write():
    lines = ["[features]", *(f"{json.dumps(name)} = {pair}" for name, pair in SETTINGS["features"].items())]
    lines += ["", "[differences]"]
    for country, own in SETTINGS["differences"].items():
        lines += [f"{country} = {json.dumps(own, separators=(', ', ' = '))}"] if own else []
    kept = PATH.read_text(encoding="utf-8").partition("\n[features]")[0]
    PATH.write_text("\n".join([kept, *lines, ""]), encoding="utf-8")


def main(folder, register):
    examples = all_examples(folder, register)
    training = [one for one in examples if not one.is_held_out]
    print(f"{len(training):,} addresses:", dict(Counter(one.source for one in training)))
    SETTINGS["features"] = {name: [expected] * 2 for name, (expected, _) in SETTINGS["features"].items()}
    SETTINGS["differences"] = {}
    for _ in range(ROUNDS):
        blocks = list(blocks_of(training))
        before = mean_loss(blocks)
        fit(blocks)
        print(f"loss {before:.4f} to {mean_loss(blocks):.4f}", flush=True)
    held_out = [one for one in examples if one.is_held_out and one.source != "generated"]
    print(f"loss on the real addresses that were held out: {mean_loss(list(blocks_of(held_out))):.4f}")
    write()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
