"""Triplets to train on: a generated record, another typing of it, and a near miss."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from geocordon.classifier.generator import Generator, Site
from geocordon.classifier.matcher.records import Record
from geocordon.classifier.matcher.retyping import retype_name
from geocordon.classifier.training.recipe import Job
from geocordon.classifier.training.sites import draw_sites
from geocordon.data.vocabulary import read_vocabulary

_MISREAD = 0.04  # how often the resolver is taken to give the wrong units


class Triplet(NamedTuple):
    record: Record
    same: Record
    other: Record  # differs in both name and site


def make_triplets(countries: str, count: int, seed: int, job: Job) -> Iterator[Triplet]:
    rng = Random(seed)
    for generator, site in draw_sites(countries, count, rng, job):
        near = _near_miss(generator, site, rng)
        moved = replace(site, postcode=near.postcode[::-1]) if rng.random() < 0.1 else site
        yield Triplet(
            _record(site.firm, generator, site, rng, 0.4),
            _record(retype_name(site.firm, near.firm, rng), generator, moved, rng, 1.0),
            _record(
                retype_name(_other_name(site.firm, near.firm, rng), near.firm, rng), generator, near, rng, 1.0
            ),
        )


def _near_miss(generator: Generator, site: Site, rng: Random) -> Site:
    """Return a neighbour, another site of the town, one of the province, or any."""
    way = rng.random()
    if way < 0.2:
        return generator.neighbour(site, rng)
    if way < 0.6:
        other = generator.site(rng, site.units[-1].code if site.units else "")
        return replace(other, place=site.place, postcode=site.postcode) if way < 0.4 else other
    return generator.site(rng, site.units[0].code if site.units and way < 0.85 else "")


def _other_name(name: str, other: str, rng: Random) -> str:
    """Return the other firm's name, or that with this one's trade, or a sister firm's in another trade."""
    ours, theirs, way = name.split(), other.split(), rng.random()
    trades = [trade.replace("_", " ") for trade in read_vocabulary("words")["product"].split()]
    own_trades = [trade for trade in trades if f" {trade} " in f"{name} "]
    if own_trades and way < 0.2:
        return name.replace(own_trades[0], rng.choice([each for each in trades if each[:4] not in name]))
    start = theirs[: len(theirs) // 2 or 1]
    is_new = not set(start) <= set(ours)
    return " ".join([*start, *ours[len(ours) // 2 or 1 :]]) if is_new and way < 0.6 else other


def _record(name: str, generator: Generator, site: Site, rng: Random, noise: float) -> Record:
    writing = generator.write(site, rng, noise)
    parts = writing.text.split(",")
    if noise == 1 and len(parts) > 2 and rng.random() < 0.3:
        del parts[rng.randrange(len(parts))]
    named = {label for _, label in writing.pieces}
    deepest = (
        3
        if named & {"locality", "postcode"}
        else max((n for n in (1, 2, 3) if f"level{n}" in named), default=0)
    )
    units = generator.site(rng).units if rng.random() < _MISREAD else site.units
    codes = {unit.level: unit.code for unit in units if unit.level <= deepest}
    return Record(name, ",".join(parts), site.country, tuple(codes.get(level, "") for level in (1, 2, 3)))
