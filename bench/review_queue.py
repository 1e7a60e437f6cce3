"""How many more verdicts the first tenth of the review queue mends than a random tenth.

    python bench/review_queue.py [SITES]

The addresses are generated, so each site's true unit is known, and a review is taken to find it. The zones
are units drawn from each country at each level. A verdict is mended if it is not the true one, inside or
outside; a listing is mended if the site is listed but outside, or unlisted but inside.
"""

import sys
from collections import Counter, defaultdict
from random import Random

from generated import SHARES, generated_sites
from scratch import scratch_database

from geocordon.cli.terminal import echo_table
from geocordon.data.pack import unit_key
from geocordon.gis.registers import import_register
from geocordon.gis.review import review_queue
from geocordon.gis.tables import write_table
from geocordon.gis.zones import region

ZONES_OF_EACH_KIND = 2


def main() -> None:
    sites = generated_sites(int(sys.argv[1]) if sys.argv[1:] else 10_000, noise=1.0)
    truth = [{unit_key(site.country, unit.code) for unit in site.units} for site, _ in sites]
    units = defaultdict(list)
    for site, _ in sites:
        for unit in site.units:
            units[site.country, unit.level].append(unit_key(site.country, unit.code))
    rng, wrong, mended = Random(1), Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    with scratch_database() as database:
        home = database.folder("bench")
        rows = ((f"F{n}", site.firm, text, site.country) for n, (site, text) in enumerate(sites))
        write_table(home / "generated.csv", ("id", "name", "address", "country"), rows)
        import_register(database, home / "generated.csv")
        for (country, _), keys in sorted(units.items()):
            for key in rng.sample(keys, ZONES_OF_EACH_KIND):
                items = review_queue(database, region(database, key), limit=None).items
                for position, item in enumerate(items):
                    true = "inside" if key in truth[int(item.site.id[1:])] else "outside"
                    faults = {
                        "verdicts": item.verdict != true,
                        "listings": (item.verdict == "outside") != (true == "outside"),
                        "missed plants": item.verdict == "outside" != true,
                    }
                    for kind in [
                        (place, what) for place in (country, "all") for what in faults if faults[what]
                    ]:
                        wrong[kind] += 1
                        mended[kind] += position < len(items) // 10
    kinds = [(place, "verdicts") for place in (*SHARES, "all")] + [
        ("all", "listings"),
        ("all", "missed plants"),
    ]
    rows = [
        (*kind, wrong[kind], mended[kind], wrong[kind] / 10, 10 * mended[kind] / max(wrong[kind], 1))
        for kind in kinds
    ]
    echo_table(("zones in", "of", "wrong", "first tenth", "random tenth", "times"), rows)


if __name__ == "__main__":
    main()
