"""A backup's format: a ZIP of each table in COPY's text form, and a manifest. It holds data, never SQL."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as ZlibError  # noqa: N812

from psycopg import sql
from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from geocordon.gis.database.connection import driver, run
from geocordon.gis.errors import GeocordonError

_MANIFEST = "manifest.json"
_CHUNK_BYTES = 1 << 20
# How values are written as text must not depend on a server's settings.
_TEXT_FORMS = (
    "SET LOCAL datestyle = ISO; SET LOCAL intervalstyle = postgres; SET LOCAL extra_float_digits = 3"
)


class Manifest(BaseModel):
    release: str
    schema_version: str
    made_at: datetime
    tables: dict[str, list[str]]  # their columns
    sequences: dict[str, int]
    sha256: dict[str, str] = {}  # of each table; backups of schema 0001 have none


def tables(connection: Connection) -> dict[str, list[str]]:
    return dict(run(connection, "database/tables").all())


def qualified(names: list[str]) -> sql.Composed:
    return sql.SQL(", ").join(sql.Identifier("geocordon", name) for name in names)


@contextmanager
def created(path: Path, manifest: Manifest) -> Iterator[ZipFile]:
    path.touch(mode=0o600)
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        yield archive
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        with ZipFile(path) as archive:
            if _MANIFEST not in archive.namelist():
                raise BadZipFile
            manifest = Manifest.model_validate_json(archive.read(_MANIFEST))
            if not {f"{table}.tsv" for table in manifest.tables} <= set(archive.namelist()):
                raise BadZipFile
            yield archive, manifest
    except BadZipFile, ZlibError, EOFError, ValidationError:
        raise GeocordonError(f"{path} is damaged, or is not a backup made by geocordon") from None


def save_table(connection: Connection, archive: ZipFile, manifest: Manifest, table: str) -> None:
    digest = hashlib.sha256()
    with (
        archive.open(f"{table}.tsv", "w", force_zip64=True) as file,
        driver(connection).cursor() as cursor,
        cursor.execute(_TEXT_FORMS).copy(_copy(table, manifest.tables[table], "TO STDOUT")) as lines,
    ):
        chunk = bytearray()
        for line in lines:
            chunk += line
            digest.update(line)
            if len(chunk) > _CHUNK_BYTES:
                file.write(chunk)
                chunk.clear()
        file.write(chunk)
    manifest.sha256[table] = digest.hexdigest()


def load_table(connection: Connection, archive: ZipFile, manifest: Manifest, table: str) -> None:
    digest = hashlib.sha256()
    with (
        archive.open(f"{table}.tsv") as file,
        driver(connection).cursor() as cursor,
        cursor.copy(_copy(table, manifest.tables[table], "FROM STDIN")) as stream,
    ):
        while chunk := file.read(_CHUNK_BYTES):
            stream.write(chunk)
            digest.update(chunk)
    if manifest.sha256.get(table) not in (None, digest.hexdigest()):
        raise GeocordonError(f"the backup is damaged: its table {table} has changed since it was made")


def rows(archive: ZipFile, manifest: Manifest, table: str) -> Iterator[dict[str, str]]:
    """Yield a table's rows as they are saved, with COPY's escapes."""
    with archive.open(f"{table}.tsv") as file:
        for line in file:
            cells = line.decode(errors="replace").rstrip("\n").split("\t")
            if len(cells) != len(manifest.tables[table]):
                raise BadZipFile
            yield dict(zip(manifest.tables[table], cells, strict=True))


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {}").format(qualified([table]), names, sql.SQL(direction))
