"""A list's counts by unit and by action."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from geocordon.data.countries import NAMES
from geocordon.gis.exports.document import Section
from geocordon.gis.incidents import ListRow
from geocordon.gis.incidents.listing import STRICTNESS
from geocordon.gis.zones import Row

_ENOUGH_UNITS = 4
_TABLE_ROWS = 18


class Tally(NamedTuple):
    name: str
    inside: int
    undetermined: int
    centre: tuple[float, float] | None  # longitude and latitude; None for sites not known to this level


def by_unit(rows: Sequence[Row]) -> list[Tally]:
    """Count by the highest level that divides the sites that are inside, the largest unit first."""
    inside = [row for row in rows if row.verdict == "inside"] or rows
    level = next(
        (level for level in (1, 2) if len({_chain(row, level) for row in inside}) >= _ENOUGH_UNITS), 3
    )
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[_chain(row, level)].append(row)
    above = {chain[:end] for chain in groups for end in range(1, len(chain))}
    tallies = [_tally(chain, group, len(chain) == 1 or chain in above) for chain, group in groups.items()]
    return sorted(tallies, key=lambda tally: (-tally.inside, -tally.undetermined, tally.name))


def unit_section(tallies: Sequence[Tally]) -> Section:
    rows = [tally[:3] for tally in tallies[:_TABLE_ROWS]]
    if rest := tallies[_TABLE_ROWS:]:
        rows.append(
            (
                f"{len(rest):,} more",
                sum(each.inside for each in rest),
                sum(each.undetermined for each in rest),
            )
        )
    return Section("Listed sites by unit", ("Likeliest unit", "Inside", "Undetermined"), rows)


def action_section(rows: Sequence[Row]) -> Section:
    listed = [row for row in rows if isinstance(row, ListRow)]
    counts: Counter[tuple[str, str]] = Counter(
        (row.action, value) for row in listed for value in (row.verdict, row.product_match)
    )
    values = ("inside", "undetermined", "yes", "unknown", "no")
    table = [(action, *(counts[action, value] for value in values)) for action in STRICTNESS]
    columns = ("Action", "Inside", "Undetermined", "Products match", "Match unknown", "No match")
    return Section("Listed sites by action", columns, [row for row in table if any(row[1:])])


def _chain(row: Row, level: int) -> tuple[str, ...]:
    country = NAMES.get(row.country_code, row.country_code) or "No country"
    return country, *filter(None, (row.level1, row.level2, row.level3)[:level])


def _tally(chain: tuple[str, ...], rows: list[Row], is_vague: bool) -> Tally:
    inside = sum(row.verdict == "inside" for row in rows)
    points = [(row.lon, row.lat) for row in rows if row.lon is not None and row.lat is not None]
    centre = (
        (median_low(x for x, _ in points), median_low(y for _, y in points))
        if points and not is_vague
        else None
    )
    name = ", ".join(reversed(chain)) + (" (known no closer)" if is_vague else "")
    return Tally(name, inside, len(rows) - inside, centre)
