"""Users' changes to the gazetteer. Each is one transaction, which also verifies the affected sites again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection, text

from geocordon.data.folding import fold
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.catalogue import known_country
from geocordon.gis.gazetteer.finding import MAX_LENGTH, find_unit
from geocordon.gis.gazetteer.imports.layer import Options
from geocordon.gis.gazetteer.imports.report import Report
from geocordon.gis.gazetteer.loading import lock, rebuild
from geocordon.gis.gazetteer.units import select_units
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers import reverify

__all__ = ["Change", "Options", "add_alias", "forget_import", "import_gazetteer", "remove_alias"]


@dataclass
class Change:
    version: int = 0  # of the gazetteer, after the change
    reverified: int = 0  # sites
    reports: list[Report] = field(default_factory=list)  # on the layers that it imported

    def lines(self) -> Iterator[str]:
        for report in self.reports:
            yield from report.lines()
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
    from geocordon.gis.gazetteer.imports.keeping import keep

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
    unit, name = find_unit(database, region, progress), " ".join(name.split())
    if not (name.isprintable() and fold(name) and len(name) <= MAX_LENGTH):
        raise GeocordonError(f"an alias is a name of 1 to {MAX_LENGTH} characters")
    cause = f"alias {name} of {unit.region}"
    with _changing(database, unit.country, cause, actor, progress) as (connection, _, change):
        siblings = "(key = :key OR parent_key = :parent AND retired IS NULL) AND :name = ANY(folded_names)"
        parent = unit.path[-2] if unit.level else 0
        if named := select_units(connection, siblings, parent=parent, key=unit.key, name=fold(name)):
            raise GeocordonError(f'"{name}" is already a name of {named[0].region} {named[0].label}')
        insert = "INSERT INTO geocordon.alias VALUES (:key, :name)"
        connection.execute(text(insert), {"key": unit.key, "name": name})
    return change


def remove_alias(
    database: Database, region: str, name: str, actor: Actor | None = None, progress: Progress = silent
) -> Change:
    unit, name = find_unit(database, region, progress), " ".join(name.split())
    cause = f"remove alias {name} of {unit.region}"
    with _changing(database, unit.country, cause, actor, progress) as (connection, _, change):
        delete = "DELETE FROM geocordon.alias WHERE unit_key = :key AND lower(name) = lower(:name)"
        if not connection.execute(text(delete), {"key": unit.key, "name": name}).rowcount:
            raise GeocordonError(f'"{name}" was not taught as an alias of {unit.label}')
    return change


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
        change.reverified = reverify(database.within(connection), [country], progress)
