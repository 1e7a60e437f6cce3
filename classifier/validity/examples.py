"""Self-supervised examples: generated addresses, each beside a spoilt one."""

from random import Random
from typing import NamedTuple

import numpy as np
from pydantic import Field

from geocordon.classifier.training.recipe import Job, Settings
from geocordon.classifier.training.sites import EXPORTERS, draw_sites
from geocordon.classifier.validity.augmentations import spoil

_NOISE = (0.3, 0.6, 0.6, 1.0)  # a usable address is seldom tidy


class ExampleSettings(Settings):
    sites: int = Field(default=120_000, ge=20)  # each gives one valid address and one spoilt
    countries: str = EXPORTERS


class Examples(NamedTuple):
    addresses: list[str]
    countries: list[str]
    valid: np.ndarray
    training: np.ndarray  # positions in the others
    validation: np.ndarray


def make_examples(settings: ExampleSettings, job: Job) -> Examples:
    rng = Random(settings.seed)
    addresses, countries, previous = [], [], ""
    for generator, site in draw_sites(settings.countries, settings.sites, rng, job):
        address = generator.write(site, rng, rng.choice(_NOISE)).text.strip() or site.country
        addresses += [address, spoil(address, previous or address, rng)[1]]
        countries += [site.country] * 2
        previous = address
    # Both of a site's addresses fall on the same side of the split.
    training, validation = (
        np.concatenate([2 * sites, 2 * sites + 1]) for sites in job.fold.split(settings.sites, settings.seed)
    )
    return Examples(
        addresses, countries, 1 - np.arange(len(addresses), dtype=np.int32) % 2, training, validation
    )
