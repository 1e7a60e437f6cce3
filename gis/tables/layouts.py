"""Sorting a header's columns into sites: a row may hold an office, several plants, or several firms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from geocordon.data.folding import fold
from geocordon.gis.tables.roles import (
    ADDRESS_PARTS,
    ADDRESS_ROLES,
    FACTS,
    IGNORE,
    PLAIN,
    ROLES,
    SITE_KINDS,
    Meaning,
    NamedColumns,
    Owner,
    listed,
    meaning_of,
)
from geocordon.gis.tables.table import Layout, Roles

_SEVERAL_COLUMNS = ("street", "district", "products")
_OF_ANYONE = ("products", "origin", "hs_code", "date", "importer", "counter")
_OF_ONE_SITE = ("lat", "lon", "coordinates")
_PREFERRED = ("maker", "", "plant", "office", "exporter")
_NAMED = (-1, 0)  # the rank of what the user has named


class _Column(NamedTuple):
    at: int
    role: str
    owner: Owner
    language: str
    rank: tuple[int, int]
    is_line: bool
    width: int = 1  # more under a merged heading


@dataclass
class _Site:
    owner: Owner
    at: int
    whole: list[_Column] = field(default_factory=list)  # joined
    translations: list[_Column] = field(default_factory=list)
    parts: list[_Column] = field(default_factory=list)


def lay_out(headings: Sequence[str], names: Sequence[str], named: NamedColumns) -> list[Layout]:
    """Return a layout for each site of a row, plants first. `names` are the headings, made unique."""
    columns = _columns(headings, names, named)
    of_others = _positions(
        [column for column in columns if column.owner.party not in ("", "maker", *SITE_KINDS)]
    )
    sites = _sites(columns)
    sites = [site for site in sites if site.owner.party in _PREFERRED]
    sites = [site for site in sites if site.owner.party != "exporter"] or sites
    columns = _of_use(columns)
    has_plant = any(site.owner.party == "plant" for site in sites)
    kinds = [_kind(site.owner, has_plant, len(sites)) for site in sites]
    ordered = sorted(zip(sites, kinds, strict=True), key=lambda pair: (pair[1] == "office", pair[0].at))
    return [
        Layout(
            _roles(site, columns, is_first=not at, is_alone=len(sites) < 2),
            kind,
            _positions(site.translations),
            any(column.rank == _NAMED for column in [*site.whole, *site.parts]),
            of_others,
        )
        for at, (site, kind) in enumerate(ordered or [(_Site(Owner(), 0), "")])
    ]


def _kind(owner: Owner, has_plant: bool, sites: int) -> str:
    """A lone "Factory address" proves nothing, since firms type their office there."""
    if owner.party == "plant":
        return "plant" if sites > 1 else ""
    return "office" if owner.party == "office" or (has_plant and not owner.label) else ""


def _columns(headings: Sequence[str], names: Sequence[str], named: NamedColumns) -> list[_Column]:
    folded = [fold(heading) for heading in headings]
    meanings = _with_named(list(map(meaning_of, headings)), folded, names, named)
    columns: list[_Column] = []
    for at, meaning in enumerate(meanings):
        last = columns[-1] if columns and columns[-1].role in ("address", "street") else None
        is_merged = folded[at] == folded[at - 1] if headings[at] else meaning is None
        if last and last.at + last.width == at and is_merged:
            columns[-1] = last._replace(width=last.width + 1)
        elif meaning and meaning.role and set(folded).isdisjoint(_rules_out(meaning)):
            if meaning.role == "address" and not meaning.language and not folded[at].isascii():
                meaning = meaning._replace(language="local")
            columns.append(_Column(at, *meaning))
    return _with_lines(_told_apart(columns, folded))


def _rules_out(meaning: Meaning) -> list[str]:
    return [] if meaning.rank == _NAMED else FACTS["unless"].get(meaning.role, [])


def _with_named(
    meanings: list[Meaning | None], folded: list[str], names: Sequence[str], named: NamedColumns
) -> list[Meaning | None]:
    """What is named replaces what is recognised, except that no address is dropped unless it is waived."""
    given: dict[int, Meaning] = {}
    for role, headings in named.items():
        wanted = set(map(fold, listed(headings)))
        found = [at for at, name in enumerate(names) if wanted & {folded[at], fold(name)}]
        if role != "address" and (found or not wanted):
            meanings = [None if meaning and meaning.role == role else meaning for meaning in meanings]
        for at in found:
            owner = (meanings[found[0]] or Meaning("")).owner
            if role in SITE_KINDS:
                given[at] = Meaning("address", Owner(role, label=names[at]), rank=_NAMED)
            else:
                owner = owner if role == "address" and owner.party in SITE_KINDS else Owner()
                given[at] = Meaning("" if role == IGNORE else role, owner, rank=_NAMED)
    return [given.get(at, meaning) for at, meaning in enumerate(meanings)]


def _told_apart(columns: list[_Column], folded: list[str]) -> list[_Column]:
    """A repeated heading belongs to the name or address before it, or else to a table beside the first."""
    repeats: dict[str, list[_Column]] = defaultdict(list)
    for column in columns:
        repeats[folded[column.at] or str(column.at)].append(column)
    leaders = [each[0] for each in repeats.values() if len(each) == 1 and each[0].role in ("name", "address")]
    owners: dict[int, Owner] = {}
    for each in repeats.values():
        if len(each) > 1:
            led = [_last_before(leaders, column.at, column).owner for column in each]
            if len(set(led)) < len(each):
                led = [column.owner._replace(number=number) for number, column in enumerate(each, 1)]
            owners |= {column.at: owner for column, owner in zip(each, led, strict=True)}
    return [column._replace(owner=owners.get(column.at, column.owner)) for column in columns]


def _last_before(columns: Sequence[_Column], at: int, default: _Column) -> _Column:
    return max((column for column in columns if column.at < at), default=default)


def _of_use(columns: list[_Column]) -> list[_Column]:
    """Of other parties' columns, only the importer's name and what describes the goods are used."""
    return [
        column._replace(role="importer")
        if (column.role, column.owner.party) == ("name", "importer")
        else column
        for column in columns
        if column.owner.party in _PREFERRED
        or (column.owner.party == "importer" and column.role in ("name", *_OF_ANYONE))
    ]


def _with_lines(columns: list[_Column]) -> list[_Column]:
    """Take "Address 2" for a second line, unless a "City 2" or a "Name 2" makes it a second site."""
    streets = ("address", "street")
    sites = {column.owner for column in columns if column.role in ("name", "country", *ADDRESS_PARTS[1:])}

    def is_line(column: _Column) -> bool:
        is_numbered = column.role == "street" and not column.owner.party and column.owner.number
        return bool(column.role in streets and (column.is_line or is_numbered) and column.owner not in sites)

    return [
        column._replace(role="street", owner=column.owner._replace(number=0)) if is_line(column) else column
        for column in columns
    ]


def _sites(columns: list[_Column]) -> list[_Site]:
    sites: list[_Site] = []
    wholes = [column for column in columns if column.role == "address"]
    wholes = [
        column for column in wholes if column.rank[0] < 2
    ] or wholes  # a bare "Location" is a last resort
    for column in sorted(wholes, key=lambda column: (column.language == "local", column.rank, column.at)):
        for site in (site for site in sites if site.owner == column.owner):
            last = site.whole[-1]
            if last.rank == column.rank == _NAMED:
                site.whole.append(column)
                break
            if last.language != column.language:
                site.translations.append(column)
                break
        else:
            sites.append(_Site(column.owner, column.at, [column]))
    parts = [column for column in columns if column.role in ADDRESS_PARTS]
    for column in sorted(parts, key=lambda column: column.role != "street"):
        if not (home := _home(column, sites)):
            sites.append(home := _Site(column.owner, column.at))
        home.parts.append(column)
    return sites


def _home(part: _Column, sites: list[_Site]) -> _Site | None:
    """A part that names no owner goes with the address before it."""
    fitting = [site for site in sites if site.owner == part.owner]
    if not fitting and part.owner == Owner():
        fitting = sites
    elif not fitting and part.owner == Owner("maker"):
        fitting = [site for site in sites if site.owner == Owner()]
    return min(fitting, key=lambda site: (site.at > part.at, abs(site.at - part.at)), default=None)


def _roles(site: _Site, columns: list[_Column], is_first: bool, is_alone: bool) -> Roles:
    roles: dict[str, list[_Column]] = {}
    for role in ROLES:
        pool = site.parts if role in ADDRESS_PARTS else columns
        found = [column for column in pool if column.role == role and role != "address"]
        if role not in ADDRESS_ROLES:
            found = [column for column in found if _may_serve(column, site.owner, is_first, is_alone)]
        found.sort(key=lambda column: _preference(column, site.owner))
        roles[role] = sorted(found) if role in _SEVERAL_COLUMNS else found
    countries = [column for column in roles["country"] if column.owner.party != "exporter"]
    roles["registered_id"] = roles["registered_id"] or sorted(roles["id"], key=lambda id_: id_.rank == PLAIN)
    chosen = {role: found if role in _SEVERAL_COLUMNS else found[:1] for role, found in roles.items()}
    chosen["address"] = site.whole
    chosen["country"] = [*countries, *roles["origin"][:1], *(() if countries else roles["country"])]
    return {role: _positions(found) for role, found in chosen.items() if found}


def _positions(columns: list[_Column]) -> tuple[int, ...]:
    return tuple(at for column in columns for at in range(column.at, column.at + column.width))


def _may_serve(column: _Column, site: Owner, is_first: bool, is_alone: bool) -> bool:
    owner = column.owner
    if owner == site or is_alone:
        return True
    if column.role in _OF_ONE_SITE:
        return is_first and not owner.number and owner.party != "office"
    if column.role == "country" and owner.party in SITE_KINDS:
        return owner.party == site.party and owner.number in (0, site.number)
    return owner.number in (0, site.number) or not site.number


def _preference(column: _Column, site: Owner) -> tuple[object, ...]:
    owner = column.owner
    party = _PREFERRED.index(owner.party) if owner.party in _PREFERRED else 0
    is_elsewhere = (owner.number, owner.label) != (site.number, site.label)
    if column.role == "country":
        is_own = owner == site and site != Owner()
        is_makers = owner.party in ("maker", "plant") and site.party != "office"
        return not is_own, not is_makers, party, column.at
    if column.role == "id":
        return owner.party == "exporter", is_elsewhere, column.rank, column.at
    return party, is_elsewhere, column.language == "local", column.rank, column.at
