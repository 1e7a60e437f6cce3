"""What a file changes in each firm."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from sqlalchemy import Connection

from geocordon.gis.database import run

_FIELDS = ("name", "address", "country", "coordinates", "products")
_NOTHING = "∅"

type _Site = Sequence[Any]  # the values of _FIELDS, then its details


class Change(NamedTuple):
    id: str
    name: str
    change: str  # new, changed or absent
    detail: str = ""  # of a changed firm, as "products: Kelp → Squid"


class _Touched(NamedTuple):
    id: str
    is_new_firm: bool
    is_in_file: bool  # the firm is
    presence: str | None
    earlier: _Site | None
    later: _Site | None


def read_changes(connection: Connection) -> tuple[Change, ...]:
    """Compare `listed` and `missing` with the register, before they are applied."""
    touched = map(_Touched._make, run(connection, "registers/changes"))
    changes = (_change(list(sites)) for _, sites in groupby(touched, lambda site: site.id))
    return tuple(sorted(filter(None, changes), key=lambda change: change.change))


def merged_details(rows: Sequence[dict[str, str]]) -> dict[str, str]:
    """Return the different values that a site's rows have under each heading."""
    values: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        for heading, value in row.items():
            values[heading].add(value)
    return {heading: "; ".join(sorted(values[heading])) for heading in sorted(values)}


def _change(sites: list[_Touched]) -> Change | None:
    """A firm that comes back as it was is unchanged."""
    first = next((site for site in sites if site.later), sites[0])
    name = (first.later or first.earlier or [""])[0]
    if first.is_new_firm or not first.is_in_file:
        return Change(first.id, name, "new" if first.is_new_firm else "absent")
    gone = [site.earlier for site in sites if site.presence == "present" and not site.later]
    come, kept = [], []
    for site in (site for site in sites if site.later):
        if not site.earlier or (gone and site.presence != "present"):
            come.append(site.later)
        else:
            kept.append((site.earlier, site.later))
    pairs = [*zip_longest(gone, come), *kept]
    detail = "; ".join(dict.fromkeys(words for pair in pairs for words in _differences(*pair)))
    return Change(first.id, name, "changed", detail) if detail else None


def _differences(earlier: _Site | None, later: _Site | None) -> Iterator[str]:
    if not earlier or not later:
        yield f"address: {earlier[1] if earlier else _NOTHING} → {later[1] if later else _NOTHING}"
        return
    before, after = (merged_details(site[-1]) for site in (earlier, later))
    others = ((heading, before.get(heading, ""), after.get(heading, "")) for heading in before | after)
    for heading, old, new in [*zip(_FIELDS, earlier, later, strict=False), *others]:
        if old != new:
            yield f"{heading}: {old or _NOTHING} → {new or _NOTHING}"
