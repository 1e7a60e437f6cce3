"""Schema migrations, views, functions and example queries."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def query(name: str) -> str:
    """Return the text of `queries/<name>.sql`."""
    return (FOLDER / "queries" / f"{name}.sql").read_text(encoding="utf-8")
