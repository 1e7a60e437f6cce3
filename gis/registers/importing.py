"""Importing a register's file, as one transaction."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, text

from geocordon.data.folding import fold
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database, copy_rows
from geocordon.gis.errors import GeocordonError
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.catalogue import SAMPLE
from geocordon.gis.registers.entries import Entry, read_entries, read_register
from geocordon.gis.registers.locating import locate_pending
from geocordon.gis.registers.report import Change, ImportReport
from geocordon.gis.registers.reverifying import reverify
from geocordon.gis.registers.site_types import settle_site_types
from geocordon.gis.registers.storage import lock_membership, lock_sites, raise_versions, run
from geocordon.gis.tables import NamedColumns, Table

_LONGEST_NAME = 200
_PROGRESS_EVERY = 10_000


def import_register(
    database: Database,
    path: Path | str,
    name: str | None = None,
    *,
    sample: bool = False,
    columns: NamedColumns | None = None,
    encoding: str | None = None,
    complete: bool = False,
    allow_renames: bool = False,
    jobs: int = 1,
    actor: Actor | None = None,
    progress: Progress = silent,
) -> ImportReport:
    """Make a register agree with a file.

    Without a name, that is the register which already holds most of the file's firms, or else one named
    after the file. Firms that the file lacks stay on lists, unless `complete` confirms that it is all.
    """
    actor, path = actor or local_actor(), Path(path)
    actor.require(Role.APPROVER if complete else Role.ANALYST)
    table = read_register(database, path, columns, encoding, progress)
    if not table.rows:
        raise GeocordonError(f"{path} has a header but no rows")
    reverify(database, progress=progress)
    with database.begin() as connection:
        rows, faults = len(table.rows), _stage(connection, table, progress)
        table.rows.clear()  # a large file's rows would crowd the resolver
        lock_membership(connection)
        if name is None:
            name = (
                None
                if sample
                else run(connection, "registers/likeliest_register", file_stem=path.stem).scalar()
            )
        name = " ".join((_name_for(path) if name is None else name).split())
        register, is_first = _open_register(connection, name, sample)
        run(connection, "registers/restore_zeros", register=register)
        run(connection, "registers/compare", register=register, complete=complete)
        if not allow_renames:
            _refuse_another_register(connection, name)
        locate_pending(database, connection, progress, jobs)
        _apply(connection, register, path.name, progress)
        report = ImportReport(
            name,
            is_first,
            table.account,
            rows,
            faults["missing"],
            faults["damaged"],
            () if is_first else tuple(Change(*row) for row in run(connection, "registers/changes")),
            *run(connection, "registers/import_counts", register=register).one(),
        )
        audit.record(
            connection, actor, "register import", name, {"file": path.name, "rows": rows, **report.firms}
        )
    return report


def _name_for(path: Path) -> str:
    return path.name if path.stem == SAMPLE else path.stem


def _stage(connection: Connection, table: Table, progress: Progress) -> Counter[str]:
    """Copy the rows to `incoming`, and return how many ids were missing or damaged."""
    faults: Counter[str] = Counter()
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def rows() -> Iterator[tuple[object, ...]]:
        for entry in read_entries(table, faults):
            if entry.number % _PROGRESS_EVERY == 0:
                progress("Reading rows", entry.number, len(table.rows))
            yield *entry[:-3], encode(entry.details) if entry.details else None, *entry[-2:]

    run(connection, "registers/incoming")
    copy_rows(connection, "incoming", Entry._fields, rows())
    connection.execute(text("ANALYZE incoming (id, address_key)"))
    progress("Reading rows", len(table.rows), len(table.rows))
    return faults


def _open_register(connection: Connection, name: str, sample: bool) -> tuple[int, bool]:
    """Return the register's key, and whether it had to be made."""
    if not 0 < len(name) <= _LONGEST_NAME:
        raise GeocordonError(f"a register's name needs 1 to {_LONGEST_NAME} characters")
    if sample != (name == SAMPLE):
        raise GeocordonError(f"the register {SAMPLE} is for the demo's fictional firms alone; name another")
    values = {"name": name, "sample": sample}
    if key := connection.scalar(text("SELECT key FROM geocordon.register WHERE name = :name"), values):
        return key, False
    insert = "INSERT INTO geocordon.register (name, is_sample) VALUES (:name, :sample) RETURNING key"
    return connection.execute(text(insert), values).scalar_one(), True


def _refuse_another_register(connection: Connection, name: str) -> None:
    renamed = [
        (id_, old, new)
        for id_, old, new in run(connection, "registers/renames")
        if not _is_same_name(old, new)
    ]
    if len(renamed) < 2:
        return
    matching = connection.execute(text("SELECT count(DISTINCT manufacturer_key) FROM listed")).scalar_one()
    if 2 * len(renamed) > matching:
        id_, old, new = renamed[0]
        raise GeocordonError(
            f"this is probably not the register {name}: {len(renamed):,} of {matching:,} matching ids change "
            f"name ({id_} from {old[:60]!r} to {new[:60]!r}); "
            "name another with --register, or pass --allow-renames"
        )


def _is_same_name(old: str, new: str) -> bool:
    """Publishers add and drop the legal form."""
    shorter, longer = sorted((fold(old), fold(new)), key=len)
    return shorter in longer


def _apply(connection: Connection, register: int, file_name: str, progress: Progress) -> None:
    stamp = "UPDATE geocordon.register SET file_name = :file_name, imported_at = now() WHERE key = :key"
    has_changes = (
        "SELECT EXISTS (SELECT FROM listed WHERE is_new OR is_changed OR to_locate)"
        " OR EXISTS (SELECT FROM missing WHERE presence <> was)"
    )
    lock_sites(connection)
    connection.execute(text(stamp), {"file_name": file_name, "key": register})
    if not connection.execute(text(has_changes)).scalar_one():
        return
    progress("Storing sites", 0, 2)
    run(connection, "registers/relocate")
    run(connection, "registers/apply_import", register=register)
    progress("Storing sites", 1, 2)
    settle_site_types(connection, [register])
    raise_versions(connection, [register])
    progress("Storing sites", 2, 2)
