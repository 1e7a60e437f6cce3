"""Generated addresses with known truth."""

from random import Random

from geocordon.classifier.generator import Generator, Site
from geocordon.data.pack import read_pack

SHARES = {"CN": 0.6, "JP": 0.25, "KR": 0.1, "KH": 0.05}


def generated_sites(count: int, noise: float, seed: int = 7) -> list[tuple[Site, str]]:
    """Return sites, each with its address as an exporter might type it."""
    rng = Random(seed)
    generators = [Generator(read_pack(country)) for country in SHARES]
    return [
        (site := generator.site(rng), generator.write(site, rng, noise).text)
        for generator in rng.choices(generators, list(SHARES.values()), k=count)
    ]
