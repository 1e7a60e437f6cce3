"""What a database holds, for telling whether anything changed."""

import subprocess

import psycopg

from geocordon.gis.database.programs import programs

_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'geocordon' AND tablename <> ALL(%s)"
_DIGEST = "SELECT count(*), sum(hashtextextended(row::text, 0)) FROM geocordon.{} AS row"


def snapshot(url, but=()):
    """Return the number and a digest of each table's rows."""
    with psycopg.connect(url) as connection:
        tables = connection.execute(_TABLES, [list(but)]).fetchall()
        return {table: connection.execute(_DIGEST.format(table)).fetchone() for (table,) in tables}


def schema(url):
    """Return the lines that define everything in our schemas."""
    command = [programs() / "pg_dump", "--schema-only", "--schema=geocordon", "--schema=api", url]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return [line for line in lines if not line.startswith("\\")]
