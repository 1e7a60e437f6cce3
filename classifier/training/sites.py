"""Sites to train on, for the models that learn from a few countries what holds in all."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from geocordon.classifier.generator import Generator, Site
from geocordon.classifier.generator.address_files import read_sites
from geocordon.classifier.training.recipe import Job, TrainingError
from geocordon.data.countries import NAMES
from geocordon.data.templates import template_for

# A country that is named twice is drawn twice as often.
EXPORTERS = "CN CN CN CN US US US JP JP KR KR KH IN GB FR CA TW VN AU DE TH ID TR IT ES BR MX MY HK"
_FROM_FILES = 0.5  # of a country's sites, where the user has address files for it


def draw_sites(countries: str, count: int, rng: Random, job: Job) -> Iterator[tuple[Generator, Site]]:
    """Yield sites country by country, each with the generator that writes its address."""
    codes = countries.upper().replace(",", " ").split()
    if not codes or set(codes) - NAMES.keys():
        raise TrainingError(f"countries={countries}: give two-letter country codes, as in countries=FR,BE")
    own_sites = read_sites(job.address_files, rng)
    if left_out := own_sites.keys() - set(codes):
        raise TrainingError(
            f"the address files are of {min(left_out)}, which is not in countries={countries}"
        )
    done = 0
    for country, quota in sorted(Counter(rng.choices(codes, k=count)).items()):
        generator, native = Generator(job.gazetteer(country)), template_for(country)["native"]
        for _ in range(quota):
            if country in own_sites and rng.random() < _FROM_FILES:
                yield generator, rng.choice(own_sites[country])
            else:
                yield generator, generator.site(rng, native=rng.random() < native)
        done += quota
        job.progress("Generating addresses", done, count)
