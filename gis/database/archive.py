"""A backup's format: a ZIP of each table in COPY's text form, and a manifest. It holds data, never SQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as ZlibError  # noqa: N812

from psycopg import sql
from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, text

from geocordon.gis.database.connection import driver
from geocordon.gis.errors import GeocordonError
from geocordon.sql import query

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


def tables(connection: Connection) -> dict[str, list[str]]:
    return dict(connection.execute(text(query("database/tables"))).all())


def qualified(names: list[str]) -> sql.Composed:
    return sql.SQL(", ").join(sql.Identifier("geocordon", name) for name in names)


def create(path: Path, manifest: Manifest) -> ZipFile:
    path.touch(mode=0o600)
    archive = ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1)
    archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))
    return archive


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
    except (BadZipFile, ZlibError, EOFError, ValidationError):
        raise GeocordonError(f"{path} is damaged, or is not a backup made by geocordon") from None


def save_table(connection: Connection, archive: ZipFile, table: str, columns: list[str]) -> None:
    with (
        archive.open(f"{table}.tsv", "w", force_zip64=True) as file,
        driver(connection).cursor() as cursor,
        cursor.execute(_TEXT_FORMS).copy(_copy(table, columns, "TO STDOUT")) as rows,
    ):
        chunk = bytearray()
        for row in rows:
            chunk += row
            if len(chunk) > _CHUNK_BYTES:
                file.write(chunk)
                chunk.clear()
        file.write(chunk)


def load_table(connection: Connection, archive: ZipFile, table: str, columns: list[str]) -> None:
    with (
        archive.open(f"{table}.tsv") as file,
        driver(connection).cursor() as cursor,
        cursor.copy(_copy(table, columns, "FROM STDIN")) as stream,
    ):
        while chunk := file.read(_CHUNK_BYTES):
            stream.write(chunk)


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {}").format(qualified([table]), names, sql.SQL(direction))
