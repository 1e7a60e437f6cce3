"""A list's counts by unit and by action."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from geocordon.data.countries import NAMES
from geocordon.gis.exports.document import Section
from geocordon.gis.gazetteer.local_names import local_chain, local_name
from geocordon.gis.incidents import ListRow
from geocordon.gis.incidents.listing import STRICTNESS
from geocordon.gis.incidents.products import MATCHES
from geocordon.gis.language import N_, _
from geocordon.gis.terms import term
from geocordon.gis.zones import TIERS, Row

GRADES = {
    "inside": N_("Inside"),
    "likely": N_("Likely"),
    "possible": N_("Possible"),
    "undetermined": N_("Undetermined"),  # in lists that were issued before there were tiers
    "unlocated": N_("Unlocated"),
}

_ENOUGH_UNITS = 4
_TABLE_ROWS = 18


class Tally(NamedTuple):
    name: str
    sites: Counter[str]  # by grade
    centre: tuple[float, float] | None  # longitude and latitude; None for sites not known to this level
    label: str = ""  # its name without those of the units above it

    @property
    def located(self) -> int:
        return self.sites.total() - self.sites["unlocated"]


def by_unit(rows: Sequence[Row]) -> list[Tally]:
    """Count by the highest level that divides the inside and likely sites, the largest unit first."""
    inside = [row for row in rows if row.grade in ("inside", "likely")] or rows
    level = next(
        (level for level in (1, 2) if len({_chain(row, level) for row in inside}) >= _ENOUGH_UNITS), 3
    )
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[_chain(row, level)].append(row)
    above = {chain[:end] for chain in groups for end in range(1, len(chain))}
    tallies = [_tally(chain, group, len(chain) == 1 or chain in above) for chain, group in groups.items()]
    return sorted(tallies, key=lambda tally: ([-tally.sites[each] for each in GRADES], tally.name))


def unit_section(tallies: Sequence[Tally]) -> Section:
    named = [(tally.name, tally.sites) for tally in tallies[:_TABLE_ROWS]]
    if rest := tallies[_TABLE_ROWS:]:
        named.append(
            (_("{count:,} more", count=len(rest)), sum((each.sites for each in rest), Counter[str]()))
        )
    grades = _columns({each for tally in tallies for each in tally.sites})
    rows = [(name, *(sites[each] for each in grades)) for name, sites in named]
    return Section(
        _("Listed sites by unit"), (_("Likeliest unit"), *(_(GRADES[each]) for each in grades)), rows
    )


def action_section(rows: Sequence[Row]) -> Section:
    listed = [row for row in rows if isinstance(row, ListRow)]
    counts: Counter[tuple[str, str]] = Counter(
        (row.action, value) for row in listed for value in (row.grade, row.product_match)
    )
    grades = _columns({row.grade for row in listed})
    table = [
        (term(action), *(counts[action, value] for value in (*grades, *MATCHES))) for action in STRICTNESS
    ]
    columns = (
        _("Action"),
        *(_(GRADES[each]) for each in grades),
        _("Products match"),
        _("Match unknown"),
        _("No match"),
    )
    return Section(_("Listed sites by action"), columns, [row for row in table if any(row[1:])])


def grade_counts(rows: Iterable[Row]) -> dict[str, int]:
    counts = Counter(row.grade for row in rows)
    return {each: counts[each] for each in _columns(counts)}


def _columns(grades: Container[str]) -> list[str]:
    return ["inside", "undetermined"] if "undetermined" in grades else ["inside", *TIERS]


def _chain(row: Row, level: int) -> tuple[str, ...]:
    country = NAMES.get(row.country_code, row.country_code) or _("No country")
    return country, *filter(None, (row.level1, row.level2, row.level3)[:level])


def _tally(chain: tuple[str, ...], rows: list[Row], is_vague: bool) -> Tally:
    located = (row for row in rows if row.tier != "unlocated")
    points = [(row.lon, row.lat) for row in located if row.lon is not None and row.lat is not None]
    centre = (
        (median_low(x for x, _ in points), median_low(y for _, y in points))
        if points and not is_vague
        else None
    )
    first, name = rows[0], local_chain(", ".join(reversed(chain)))
    codes = first.country_code, *filter(None, (first.level1_code, first.level2_code, first.level3_code))
    label = local_name(first.country_code, codes[: len(chain)][-1], chain[-1])
    name = _("{name} (known no closer)", name=name) if is_vague else name
    return Tally(name, Counter(row.grade for row in rows), centre, label)
