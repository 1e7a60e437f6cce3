"""The time of finding duplicates, matching declarations and finding firms at listed firms' sites.

python bench/matching_speed.py [ROWS]

One row in fifty of the generated register is another typing of an earlier one. A tenth are declared.
"""

import operator
import resource
import sys
import time
from collections.abc import Callable
from random import Random

from scratch import scratch_database

from geocordon.classifier.matcher.retyping import retype_name
from geocordon.classifier.training.recipe import Job
from geocordon.classifier.training.sites import draw_sites
from geocordon.cli.terminal import echo_table
from geocordon.gis import incidents, zones
from geocordon.gis.matching import Declaration, find_duplicates, match_declarations, same_site_firms
from geocordon.gis.registers import import_register
from geocordon.gis.tables import write_table

COUNTRIES = "CN CN CN CN CN CN JP JP KR KH"


def main(count: int = 100_000) -> None:
    rng, rows = Random(7), []
    sites = list(draw_sites(COUNTRIES, count - count // 50, rng, Job()))

    def retyped(at: int) -> Declaration:
        generator, site = sites[at]
        return Declaration(
            retype_name(site.firm, "", rng), generator.write(site, rng, 0.6).text, site.country
        )

    def timed[Result](work: str, call: Callable[[], Result], describe: Callable[[Result], str]) -> None:
        wall, processor = time.perf_counter(), time.process_time()
        result = call()
        rows.append((work, time.perf_counter() - wall, time.process_time() - processor, describe(result)))

    firms = [
        (at, site.firm, maker.write(site, rng, 0.4).text, site.country)
        for at, (maker, site) in enumerate(sites, 1)
    ]
    twice = [(f"{at + 1}b", *retyped(at)[:3]) for at in rng.sample(range(len(sites)), count // 50)]
    declared = rng.sample(range(len(sites)), count // 10)
    declarations = list(map(retyped, declared))
    with scratch_database() as database:
        path = database.cache.parent / "register.csv"
        write_table(path, ("id", "name", "address", "country"), [*firms, *twice])
        import_register(database, path)
        timed(
            f"Duplicates in {count:,} rows",
            lambda: find_duplicates(database),
            lambda pairs: (
                f"{sum(each.first.id.rstrip('b') == each.second.id.rstrip('b') for each in pairs):,}"
                f" of {len(twice):,} planted, in {len(pairs):,} pairs"
            ),
        )
        timed(
            f"{len(declared):,} declarations",
            lambda: [
                each.firm and int(each.firm.id.rstrip("b")) - 1
                for each in match_declarations(database, declarations)
            ],
            lambda found: (
                f"{sum(map(operator.eq, found, declared, strict=True)):,} right, "
                f"{found.count(None):,} unmatched"
            ),
        )
        plan = incidents.Plan((incidents.Measure("main", zones.region(database, "CN-SD")),))
        listing = incidents.preview(database, "Shandong", plan)
        timed(
            f"At the sites of {len(listing.rows):,} listed",
            lambda: same_site_firms(database, listing),
            lambda found: f"{len(found):,} firms",
        )
    echo_table(("Work", "Seconds", "CPU seconds", "Found"), rows)
    print(f"Peak memory, with the import: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024:,} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
