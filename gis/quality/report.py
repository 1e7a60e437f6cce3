"""Measuring the addresses of registers."""

from collections.abc import Sequence
from typing import NamedTuple

from geocordon.data.countries import NAMES
from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.quality.mending import Faulty, read_faulty
from geocordon.gis.quality.thresholds import get_thresholds
from geocordon.gis.registers.storage import register_keys

NEAR_KM = 25
STATUSES = ("verified", "corrected", "reviewed", "ambiguous", "conflict", "unresolved")
_BINS = 20


class CountryQuality(NamedTuple):
    """The integers are numbers of sites."""

    code: str
    name: str
    threshold: float | None  # if one is set
    sites: int
    mean_score: float
    accepted: int
    verified: int
    corrected: int
    reviewed: int
    ambiguous: int
    conflict: int
    unresolved: int
    without_address: int
    with_postcode: int
    to_deepest_unit: int
    within_near_km: int
    agreeing_coordinates: int
    faulty_coordinates: int
    retired_names: int
    absent: int
    not_plants: int
    likely_invalid: int | None  # None until someone asks for validity scores
    median_radius_km: float | None

    def shown(self, field: str) -> str:
        """Return a figure as text, a number of sites as their share."""
        value = getattr(self, field)
        if value is None:
            return ""
        if field == "sites":
            return f"{value:,}"
        if field == "median_radius_km":
            return f"{value:,.0f} km"
        return f"{value / self.sites if isinstance(value, int) else value:.1%}"


class Report(NamedTuple):
    registers: tuple[str, ...]
    countries: list[CountryQuality]  # those with most sites first
    total: CountryQuality
    score_counts: list[int]  # sites in each equal step of the quality score from 0 to 1
    to_mend: list[Faulty]

    def table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        """Return the headings and rows of the summary."""
        fields = ("mean_score", "threshold", "accepted", *STATUSES)
        rows = [(each.name, each.sites, *map(each.shown, fields)) for each in [*self.countries, self.total]]
        return ("country", "sites", "quality", *fields[1:]), rows


def assess(database: Database, registers: Sequence[str] = ()) -> Report:
    thresholds = get_thresholds(database)
    given = {
        "threshold": thresholds.default,
        "countries": list(thresholds.by_country),
        "thresholds": list(thresholds.by_country.values()),
    }
    with database.begin() as connection:
        names = list(register_keys(connection, registers))
        run(connection, "quality/measured", registers=names, **given)
        *rows, total = run(connection, "quality/countries", near_km=NEAR_KM)
        counts = dict(run(connection, "quality/scores", bins=_BINS).all())
        to_mend = read_faulty(connection)
    if not rows:
        raise GeocordonError("there are no sites to report on; import a register first")
    return Report(
        tuple(names),
        [
            CountryQuality(code, NAMES.get(code, code or "No country"), thresholds.of(code), *rest)
            for code, *rest in rows
        ],
        CountryQuality("", "All", None, *total[1:]),
        [counts.get(step, 0) for step in range(_BINS)],
        to_mend,
    )
