"""The tagger's training addresses: generated for every country, and held as arrays."""

from array import array
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np

from geocordon.classifier.generator import Generator, Writing
from geocordon.classifier.generator.address_files import read_sites
from geocordon.classifier.labels import INDEX
from geocordon.classifier.tagger.features import Layout, gap_code, word_key
from geocordon.classifier.training.recipe import Job
from geocordon.data.pack import read_catalogue
from geocordon.data.templates import template_for

_NOISE = (0.3, 1.0, 1.0, 1.0)
_FROM_FILES = 0.7  # of a country's examples, where the user has address files for it


class Examples:
    """Words are numbered by their distinct keys, and all addresses are laid end to end."""

    def __init__(self, writings: Iterator[tuple[str, Writing]]) -> None:
        numbers: dict[str, int] = {}
        number_of = lru_cache(maxsize=None)(lambda word: numbers.setdefault(word_key(word), len(numbers)))
        words, labels, gaps, lengths = (array("i") for _ in range(4))
        countries = []
        for country, writing in writings:
            tokens, names = writing.labelled()
            if names:
                words.extend(map(number_of, tokens.words))
                labels.extend(map(INDEX.__getitem__, names))
                gaps.extend(map(gap_code, tokens.gaps))
                lengths.append(len(names))
                countries.append(country)
        self.keys = list(numbers)
        self.words, self.labels = np.array(words), np.array(labels)
        self.layout = Layout(np.array(lengths), np.array(gaps))
        codes, self.countries = np.unique(countries, return_inverse=True)
        self.country_codes: list[str] = codes.tolist()

    def commonest_keys(self, most: int) -> list[str]:
        return [self.keys[number] for number in np.argsort(-np.bincount(self.words), kind="stable")[:most]]


def generate(count: int, seed: int, job: Job) -> Iterator[tuple[str, Writing]]:
    """Yield about `count` addresses, shared among the countries as the common template says."""
    rng = Random(seed)
    own_sites = read_sites(job.address_files, rng)
    shares = _shares()
    quotas = Counter(rng.choices(list(shares), list(shares.values()), k=count))
    done = 0
    for country, quota in sorted(quotas.items()):
        generator, native = Generator(job.gazetteer(country)), template_for(country)["native"]
        for _ in range(quota):
            if country in own_sites and rng.random() < _FROM_FILES:
                site = rng.choice(own_sites[country])
            else:
                site = generator.site(rng, native=rng.random() < native)
            yield country, generator.write(site, rng, rng.choice(_NOISE))
            done += 1
            if done % 1000 == 0 or done == count:
                job.progress("Generating addresses", done, count)


def _shares() -> dict[str, float]:
    table = dict(template_for("")["shares"])
    other = table.pop("other")
    listed = {country: float(share) for share, countries in table.items() for country in countries.split()}
    return {
        country: listed.get(country, other) for country in sorted(read_catalogue()["country"].to_pylist())
    }
