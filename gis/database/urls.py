"""Database URLs. No message made here shows a password."""

import re
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from geocordon.gis.errors import GeocordonError

_SCHEME = re.compile(r"postgres(ql)?(\+\w+)?://")
_MALFORMED = (
    "the database URL must read postgresql://USER:PASSWORD@HOST:PORT/NAME,"
    " with any @ / % or space in the password written as %40 %2F %25 or %20"
)


def plain_url(url: str) -> str:
    """Return the URL as psql and QGIS take it, or refuse it."""
    if not (scheme := _SCHEME.match(url := url.strip())):
        raise GeocordonError(_MALFORMED)
    url = "postgresql://" + url[scheme.end() :]
    try:
        parts = url_parts(url)
    except psycopg.ProgrammingError, UnicodeError:
        raise GeocordonError(_MALFORMED) from None  # libpq's message quotes the password
    # An unescaped password spills into these parts, which libpq's later messages quote.
    if any("@" in parts.get(part, "") for part in ("host", "port", "dbname")):
        raise GeocordonError(_MALFORMED)
    return url


def url_parts(url: str) -> dict[str, str]:
    """Return the URL's parts under libpq's keywords."""
    return {keyword: str(value) for keyword, value in conninfo_to_dict(url).items()}


def changed_url(url: str, **changes: str) -> str:
    """Return the URL with the parts named by libpq's keywords replaced. An empty part is left out."""
    parts = {keyword: value for keyword, value in (url_parts(url) | changes).items() if value}
    user, password, name = (quote(parts.pop(part, ""), safe="") for part in ("user", "password", "dbname"))
    login = f"{user}:{password}@" if password else f"{user}@" if user else ""
    # A socket folder, an IPv6 address or several hosts go after the question mark.
    place = parts.pop("host") if re.fullmatch(r"[\w.-]+", parts.get("host", "")) else ""
    if place and "port" in parts:
        place += ":" + parts.pop("port")
    return f"postgresql://{login}{place}/{name}?{urlencode(parts, quote_via=quote)}".removesuffix("?")


def describe(url: str) -> str:
    """Return the database's name and server, for a message."""
    parts = url_parts(url)
    return f"{parts.get('host', 'localhost')}:{parts.get('port', '5432')}/{parts.get('dbname', '')}"
