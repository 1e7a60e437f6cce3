"""The read-only role, which sees schema api and nothing else."""

import secrets

import psycopg
from psycopg import sql
from sqlalchemy import Connection, text

from geocordon.gis.database.connection import Database, driver
from geocordon.gis.database.locks import lock_schema
from geocordon.gis.database.urls import changed_url
from geocordon.gis.errors import GeocordonError

_MARK = "Reads geocordon's schema api"
_GRANTS = """
    GRANT CONNECT ON DATABASE {database} TO {role};
    GRANT USAGE ON SCHEMA api TO {role};
    GRANT SELECT ON ALL TABLES IN SCHEMA api TO {role};
    ALTER DEFAULT PRIVILEGES IN SCHEMA api GRANT SELECT ON TABLES TO {role}
"""


def read_only_url(database: Database, role: str | None = None) -> str:
    """Return a URL that can only read schema api.

    It logs in as a role made for that, or else as `role`, whose password the server's administrator keeps.
    """
    with database.begin() as connection:
        lock_schema(connection)
        name = connection.execute(text("SELECT current_database()")).scalar_one()
        password = ""
        if role is None:
            role = name.encode()[:56].decode(errors="ignore") + "_reader"
            password = _make_role(connection, role)
        elif not connection.scalar(text("SELECT true FROM pg_roles WHERE rolname = :role"), {"role": role}):
            raise GeocordonError(f"the server has no role {role}")
        grants = sql.SQL(_GRANTS).format(database=sql.Identifier(name), role=sql.Identifier(role))
        driver(connection).execute(grants)
    return changed_url(database.url, user=role, password=password, dbname=name)


def _make_role(connection: Connection, role: str) -> str:
    """Return the role's password, which stays the same, since QGIS projects remember it."""
    raw, name = driver(connection), sql.Identifier(role)
    found = raw.execute(
        "SELECT shobj_description(oid, 'pg_authid'), password"
        " FROM pg_roles LEFT JOIN geocordon.reader_login ON role = rolname WHERE rolname = %s",
        [role],
    ).fetchone()
    mark, password = found or (_MARK, None)
    if mark != _MARK:
        raise GeocordonError(
            f"the server already has a role {role} that geocordon did not make; to use it, add --role {role}"
        )
    if password:
        return str(password)
    password = secrets.token_hex(24)
    # Hashed here, so that the server's log cannot show it.
    hashed = raw.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    statements = (
        ("ALTER" if found else "CREATE") + " ROLE {role} LOGIN PASSWORD {hashed};"
        " ALTER ROLE {role} SET default_transaction_read_only = on;"
        " COMMENT ON ROLE {role} IS {mark}"
    )
    try:
        raw.execute(sql.SQL(statements).format(role=name, hashed=hashed, mark=_MARK))
    except psycopg.errors.InsufficientPrivilege:
        raise GeocordonError(
            f"the role {raw.info.user} may not create roles on this server: ask its administrator for a login"
            " role, then run `geocordon db url --read-only --role NAME`"
        ) from None
    raw.execute("DELETE FROM geocordon.reader_login")
    raw.execute("INSERT INTO geocordon.reader_login VALUES (%s, %s)", [role, password])
    return password
