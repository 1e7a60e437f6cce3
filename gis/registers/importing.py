"""Importing a register's file, as one transaction."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, filterfalse, islice
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, text

from geocordon.data.folding import fold
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.catalogue import SAMPLE
from geocordon.gis.registers.changes import read_changes
from geocordon.gis.registers.entries import Entry, read_entries, read_register
from geocordon.gis.registers.following import follow_firms
from geocordon.gis.registers.history import keep_report
from geocordon.gis.registers.locating import locate_pending
from geocordon.gis.registers.report import ImportReport
from geocordon.gis.registers.reverifying import reverify
from geocordon.gis.registers.site_types import settle_site_types
from geocordon.gis.registers.storage import lock_membership, lock_sites, raise_versions, register_keys
from geocordon.gis.tables import Account, NamedColumns, Table

_LONGEST_NAME = 200
_PREVIEWED = 5
_PROGRESS_EVERY = 10_000


class Target(NamedTuple):
    """The register that a file goes into."""

    register: str
    is_new: bool

    def __str__(self) -> str:
        if self.is_new:
            return _("The file will go into a new register, {register}.", register=self.register)
        return _(
            "The file will go into the register {register}. Sites that it lacks will stay on lists.",
            register=self.register,
        )


class Preview(NamedTuple):
    account: Account
    rows: int
    first: tuple[Entry, ...]
    target: Target


def preview(
    database: Database,
    path: Path | str,
    columns: NamedColumns | None = None,
    encoding: str | None = None,
    name: str | None = None,
    progress: Progress = silent,
) -> Preview:
    """Show how a file would be read and where it would go, storing nothing."""
    table = read_register(database, path, columns, encoding, progress)
    with database.begin() as connection:
        if name is None:
            _stage(connection, table, progress)
        target = _target(connection, Path(path), name, sample=False)
    first = tuple(islice(read_entries(table, Counter()), _PREVIEWED))
    return Preview(table.account, len(table.rows), first, target)


def import_register(
    database: Database,
    path: Path | str,
    name: str | None = None,
    *,
    sample: bool = False,
    columns: NamedColumns | None = None,
    encoding: str | None = None,
    allow_renames: bool = False,
    previewed: Target | None = None,
    jobs: int = 1,
    actor: Actor | None = None,
    progress: Progress = silent,
) -> ImportReport:
    """Add a file's sites to a register. Those that it lacks stay on lists until `confirm_absent`.

    Without a name, that is the register which already holds most of the file's firms, or else a new one named
    after the file. The import is refused if that is no longer the `previewed` one.
    """
    actor, path = actor or local_actor(), Path(path)
    actor.require(Role.ANALYST)
    table = read_register(database, path, columns, encoding, progress)
    if not table.rows:
        raise GeocordonError(_("{path} has a header but no rows", path=path))
    reverify(database, progress=progress)
    with database.begin() as connection:
        rows, faults = len(table.rows), _stage(connection, table, progress)
        table.rows.clear()  # a large file's rows would crowd the resolver
        lock_membership(connection)
        name, is_first = target = _target(connection, path, name, sample)
        if previewed not in (None, target):
            raise GeocordonError(_("the registers have changed since the preview; look at it again"))
        register = _open_register(connection, target, sample)
        run(connection, "registers/restore_zeros", register=register)
        followed = follow_firms(connection, register, progress) if faults and not is_first else 0
        run(connection, "registers/compare", register=register)
        if not allow_renames:
            _refuse_another_register(connection, name)
        changes = () if is_first else read_changes(connection)
        run(connection, "registers/reopen")
        locate_pending(database, connection, progress, jobs)
        _apply(connection, register, path.name, progress)
        counts = run(connection, "registers/import_counts", register=register).one()
        report = ImportReport(
            name,
            is_first,
            table.account,
            rows,
            faults["missing"],
            faults["damaged"],
            followed,
            changes,
            *counts,
        )
        audit.record(
            connection, actor, "register import", name, {"file": path.name, "rows": rows, **report.firms}
        )
        return replace(report, number=keep_report(connection, report, path.name, actor))


def _target(connection: Connection, path: Path, name: str | None, sample: bool) -> Target:
    known = set(connection.execute(text("SELECT name FROM geocordon.register")).scalars())
    stem = " ".join((path.name if path.stem == SAMPLE else path.stem).split())
    if name is None and not sample:
        name = run(connection, "registers/likeliest_register", file_stem=stem).scalar()
    if name is None:
        names = chain([stem], (f"{stem} {number}" for number in count(2)))
        name = next(filterfalse(known.__contains__, names))
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise GeocordonError(
            _("a register's name needs 1 to {longest_name} characters", longest_name=_LONGEST_NAME)
        )
    if sample != (name == SAMPLE):
        raise GeocordonError(
            _("the register {sample} is for the demo's fictional firms alone; name another", sample=SAMPLE)
        )
    return Target(name, name not in known)


def _stage(connection: Connection, table: Table, progress: Progress) -> Counter[str]:
    """Copy the rows to `incoming`, and return how many ids were missing or damaged."""
    faults: Counter[str] = Counter()
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def rows() -> Iterator[tuple[object, ...]]:
        for entry in read_entries(table, faults):
            if entry.number % _PROGRESS_EVERY == 0:
                progress(_("Reading rows"), entry.number, len(table.rows))
            yield *entry[:-3], encode(entry.details) if entry.details else None, *entry[-2:]

    run(connection, "registers/incoming")
    copy_rows(connection, "incoming", Entry._fields, rows())
    connection.execute(text("ANALYZE incoming (id, address_key)"))
    progress(_("Reading rows"), len(table.rows), len(table.rows))
    return faults


def _open_register(connection: Connection, target: Target, sample: bool) -> int:
    if not target.is_new:
        return register_keys(connection, [target.register])[target.register]
    insert = "INSERT INTO geocordon.register (name, is_sample) VALUES (:name, :sample) RETURNING key"
    return int(connection.execute(text(insert), {"name": target.register, "sample": sample}).scalar_one())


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
        error = GeocordonError(
            _(
                "this is probably not the register {name}: {count:,} of {matching:,} matching ids change"
                " name ({id} from {old!r} to {new!r}); choose another register, or allow renames",
                name=name,
                count=len(renamed),
                matching=matching,
                id=id_,
                old=old[:60],
                new=new[:60],
            )
        )
        error.add_note(_("Pass --register NAME or --allow-renames"))
        raise error


def _is_same_name(old: str, new: str) -> bool:
    """Publishers add and drop the legal form."""
    shorter, longer = sorted((fold(old), fold(new)), key=len)
    return shorter in longer


def _apply(connection: Connection, register: int, file_name: str, progress: Progress) -> None:
    stamp = "UPDATE geocordon.register SET file_name = :file_name, imported_at = now() WHERE key = :key"
    has_changes = (
        "SELECT EXISTS (SELECT FROM listed WHERE is_new OR is_changed) OR EXISTS (SELECT FROM pending)"
        " OR EXISTS (SELECT FROM missing WHERE was = 'present')"
    )
    lock_sites(connection)
    connection.execute(text(stamp), {"file_name": file_name, "key": register})
    if not connection.execute(text(has_changes)).scalar_one():
        return
    progress(_("Storing sites"), 0, 2)
    run(connection, "registers/relocate")
    run(connection, "registers/apply_import", register=register)
    progress(_("Storing sites"), 1, 2)
    settle_site_types(connection, [register])
    raise_versions(connection, [register])
    progress(_("Storing sites"), 2, 2)
