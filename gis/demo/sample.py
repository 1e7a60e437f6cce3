"""Makes the sample register from the packs. The same packs and generator give the same file."""

from collections.abc import Iterator
from random import Random

from geocordon.classifier.generator import Generator, Site
from geocordon.data.countries import english_names
from geocordon.data.pack import read_pack
from geocordon.data.sample import REGISTER_FILE
from geocordon.gis.tables import write_table

COLUMNS = ("id", "name", "address", "country", "products", "coordinates")

# Firms by unit, the empty code being anywhere. Fukushima's coast has extra ones, for the demo's circle.
_FIRMS = {
    "JP": {"": 1300, "JP-07": 60, **dict.fromkeys(("07204", "07212", "07542", "07543", "07547"), 12)},
    "CN": {"": 1000, "CN-SD": 200},
    "KR": {"": 230},
    "KH": {"": 150},
}
_UNREAL = ("Imaginary", "Pretend", "Make-Believe", "Fictional", "Storybook", "Invented", "Mythical", "Unreal")
_EMBLEMS = (
    *("Otter", "Crane", "Carp", "Turtle", "Heron", "Dragon", "Rabbit", "Tiger", "Whale", "Magpie"),
    *("Lantern", "Bamboo", "Lotus", "Maple", "Pebble", "Comet", "Kettle", "Anchor", "Cloud", "Moon"),
)
_TRADES = {
    "Seafoods": ("Frozen mackerel", "Dried squid", "Scallops", "SHRIMP & PRAWNS", "Fishery products"),
    "Fisheries": ("Salted pollock roe", "Seaweed", "Canned tuna"),
    "Farms": ("Rice", "Mushrooms", "Peaches", "Spinach", "Poultry", "Pork"),
    "Brewery": ("Rice wine", "Soy sauce", "Beer"),
    "Foods": ("Noodles", "Kimchi", "Biscuits", "Spices", "Green tea", ""),
}
_FORMS = ("Co., Ltd.", "CO LTD", "Inc.", "Corp.", "")
_VAGUE = ("Behind the fish market", "Same as head office", "Pier 3, North Wharf", "P.O. Box 118")


def sample_rows(seed: int = 1) -> list[tuple[str, ...]]:
    rng = Random(seed)
    firms = [list(_firm(generator, site, rng)) for generator, site in _sites(rng)]
    rng.shuffle(firms)
    return [(f"SAMPLE-{number:04}", *row) for number, rows in enumerate(firms, 1) for row in rows]


def _sites(rng: Random) -> Iterator[tuple[Generator, Site]]:
    for country, counts in _FIRMS.items():
        generator = Generator(read_pack(country))
        for unit_code, count in counts.items():
            yield from ((generator, generator.site(rng, unit_code)) for _ in range(count))


def _firm(generator: Generator, site: Site, rng: Random) -> Iterator[tuple[str, ...]]:
    """Yield a row for each of the firm's sites."""
    trade = rng.choice(list(_TRADES))
    name = f"{rng.choice(_UNREAL)} {' '.join(rng.sample(_EMBLEMS, 2))} {trade} {rng.choice(_FORMS)}".strip()
    if trade == "Fisheries" and rng.random() < 0.01:
        name = f"F/V {name}"
    for each in [site, generator.site(rng)] if rng.random() < 0.03 else [site]:
        address = generator.write(each, rng, noise=rng.choice((0.1, 0.3, 0.6))).text
        point = f"{each.lat:.3f}, {each.lon:.3f}" if each.lat is not None and rng.random() < 0.1 else ""
        if rng.random() < 0.004:
            address, point = rng.choice(_VAGUE), ""
        yield name, address, english_names(site.country)[0], rng.choice(_TRADES[trade]), point


if __name__ == "__main__":
    print(f"Wrote {write_table(REGISTER_FILE, COLUMNS, sample_rows()):,} rows to {REGISTER_FILE}")
