"""Users' changes to the gazetteer. Each is one transaction, which also verifies the affected sites again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, text

from geocordon.data.folding import fold
from geocordon.gis import audit, followers
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.catalogue import known_country
from geocordon.gis.gazetteer.finding import MAX_LENGTH, find_unit
from geocordon.gis.gazetteer.imports.layer import Options
from geocordon.gis.gazetteer.imports.report import Report
from geocordon.gis.gazetteer.loading import lock, rebuild
from geocordon.gis.gazetteer.units import Unit, select_units
from geocordon.gis.progress import Progress, silent

__all__ = [
    "Alias",
    "Change",
    "Options",
    "add_alias",
    "change_aliases",
    "forget_import",
    "import_gazetteer",
    "read_aliases",
    "remove_alias",
]

MAX_ALIASES = 20_000


class Alias(NamedTuple):
    region: str
    name: str
    place: str = ""  # in its table


@dataclass
class Change:
    version: int = 0  # of the gazetteer, after the change
    reverified: int = 0  # sites
    reports: list[Report] = field(default_factory=list)  # on the layers that it imported
    remark: str = ""

    def lines(self) -> Iterator[str]:
        for report in self.reports:
            yield from report.lines()
        if self.remark:
            yield self.remark
        yield f"The gazetteer is now at version {self.version}. Sites verified again: {self.reverified:,}."


def import_gazetteer(
    database: Database,
    paths: Iterable[Path | str],
    country: str,
    options: Options | None = None,
    actor: Actor | None = None,
    progress: Progress = silent,
) -> Change:
    """Lay files of boundaries, units, towns or postcodes over a country's gazetteer."""
    from geocordon.gis.gazetteer.formats import read_files
    from geocordon.gis.gazetteer.imports.stored_layers import keep

    country, files, options = known_country(country), [Path(path) for path in paths], options or Options()
    layers = list(read_files(files, country, options))
    cause = f"import {', '.join(file.name for file in files)}"
    with _changing(database, country, cause, actor, progress) as (connection, numbers, change):
        for layer in layers:
            layer.add, layer.level_is_fixed = options.add, options.level is not None
            if layer.tolerance_m and options.tolerance_m:
                layer.tolerance_m, layer.tolerance_is_fixed = options.tolerance_m, True
            layer.vintage, layer.licence = options.vintage or layer.vintage, options.licence or layer.licence
            numbers.add(keep(connection, country, layer))
    return change


def forget_import(
    database: Database, number: int, actor: Actor | None = None, progress: Progress = silent
) -> Change:
    """Take an imported layer back. The units that it added are retired."""
    row = "geocordon.imported_layer WHERE number = CAST(:number AS numeric)"
    with database.begin() as connection:
        found = connection.execute(text(f"SELECT country, title FROM {row}"), {"number": number}).first()
    if found is None:
        raise GeocordonError(f"there is no import {number}; `geocordon gazetteer status COUNTRY` lists them")
    with _changing(database, found.country, f"forget {found.title}", actor, progress) as (
        connection,
        _,
        change,
    ):
        connection.execute(text(f"DELETE FROM {row}"), {"number": number})
    return change


def add_alias(
    database: Database, region: str, name: str, actor: Actor | None = None, progress: Progress = silent
) -> Change:
    """Teach the gazetteer another spelling of a unit's name."""
    return change_aliases(database, [Alias(region, name)], actor=actor, progress=progress)


def remove_alias(
    database: Database, region: str, name: str, actor: Actor | None = None, progress: Progress = silent
) -> Change:
    return change_aliases(database, [Alias(region, name)], remove=True, actor=actor, progress=progress)


def read_aliases(path: Path | str) -> list[Alias]:
    """Read a table with a column `region` or `code`. Every other cell is a name of its row's region."""
    from geocordon.gis.tables import read_table

    table, title = read_table(path, required=None), Path(path).name
    headings = list(map(fold, table.columns))
    at = next((headings.index(each) for each in ("region", "code") if each in headings), None)
    if at is None or len(headings) < 2:
        raise GeocordonError(f"{title} needs a column named region, and one or more columns of names")
    aliases = [
        Alias(row[at], name, f"{table.where(index)} of {title}")
        for index, row in enumerate(table.rows)
        for name in filter(None, row[:at] + row[at + 1 :])
    ]
    if not 0 < len(aliases) <= MAX_ALIASES:
        raise GeocordonError(
            f"a table of aliases has 1 to {MAX_ALIASES:,} names, and {title} has {len(aliases):,}"
        )
    return aliases


def change_aliases(
    database: Database,
    aliases: Sequence[Alias],
    remove: bool = False,
    actor: Actor | None = None,
    progress: Progress = silent,
) -> Change:
    """Teach or forget all the spellings, or none. One from a table that is so already is passed over."""
    units: dict[str, Unit] = {}
    for alias in aliases:
        with _placing(alias):
            units[alias.region] = units.get(alias.region) or find_unit(database, alias.region, progress)
    whole, unchanged = Change(), 0
    with database.begin() as connection:
        for country in sorted({unit.country for unit in units.values()}):
            own = [alias for alias in aliases if units[alias.region].country == country]
            what = (
                f"alias {own[0].name} of {units[own[0].region].region}"
                if len(own) == 1
                else f"{len(own)} aliases"
            )
            cause = f"remove {what}" if remove else what
            with _changing(database.within(connection), country, cause, actor, progress) as (
                inner,
                _,
                change,
            ):
                for alias in own:
                    with _placing(alias):
                        unit, name = units[alias.region], " ".join(alias.name.split())
                        already = (_forget if remove else _teach)(inner, unit, name)
                        if already and not alias.place:
                            raise GeocordonError(already)
                        unchanged += bool(already)
            whole.version, whole.reverified = change.version, whole.reverified + change.reverified
    if aliases[0].place:
        whole.remark = (
            f"Names {'forgotten' if remove else 'taught'}: {len(aliases) - unchanged:,} of {len(aliases):,}."
        )
    return whole


def _teach(connection: Connection, unit: Unit, name: str) -> str:
    """Return why nothing changed, if nothing did."""
    if not (name.isprintable() and fold(name) and len(name) <= MAX_LENGTH):
        raise GeocordonError(f"an alias is a name of 1 to {MAX_LENGTH} characters")
    bearers = (
        "(key = :key OR parent_key = :parent AND retired IS NULL)"
        " AND (:folded = ANY(folded_names)"
        " OR key IN (SELECT unit_key FROM geocordon.alias WHERE name = :name))"
    )
    values = {"parent": unit.path[-2] if unit.level else 0, "key": unit.key, "name": name}
    if named := select_units(connection, bearers, **values, folded=fold(name)):
        already = f'"{name}" is already a name of {named[0].region} {named[0].label}'
        if unit not in named:
            raise GeocordonError(already)
        return already
    connection.execute(text("INSERT INTO geocordon.alias VALUES (:key, :name)"), values)
    return ""


def _forget(connection: Connection, unit: Unit, name: str) -> str:
    delete = "DELETE FROM geocordon.alias WHERE unit_key = :key AND lower(name) = lower(:name)"
    deleted = connection.execute(text(delete), {"key": unit.key, "name": name}).rowcount
    return "" if deleted else f'"{name}" was not taught as an alias of {unit.label}'


@contextmanager
def _placing(alias: Alias) -> Iterator[None]:
    try:
        yield
    except GeocordonError as error:
        raise GeocordonError(f"{alias.place}: {error}" if alias.place else str(error)) from None


@contextmanager
def _changing(
    database: Database, country: str, cause: str, actor: Actor | None, progress: Progress
) -> Iterator[tuple[Connection, set[int], Change]]:
    """Rebuild the country after the block, which notes the numbers of any layers that it stores."""
    actor = actor or local_actor()
    actor.require(Role.APPROVER)
    change, numbers = Change(), set[int]()
    with database.begin() as connection:
        lock(connection)
        yield connection, numbers, change
        change.version, reports = rebuild(connection, country, cause, progress)
        change.reports = [report for report in reports if report.number in numbers]
        if change.reports and not any(report.matched or report.added for report in change.reports):
            first = next(remark for report in change.reports for remark in report.remarks)
            raise GeocordonError(f"nothing could be imported: {first.name} was left out, as {first.detail}")
        audit.record(connection, actor, "gazetteer", country, {"change": cause, "version": change.version})
        change.reverified = sum(
            follow(database.within(connection), country, progress) for follow in followers.OF_GAZETTEER
        )
