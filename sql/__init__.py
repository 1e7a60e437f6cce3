"""Tables (migrations), functions and views (schema), queries, and examples for GIS staff."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def query(name: str) -> str:
    """Return the text of `queries/<name>.sql`."""
    return (FOLDER / "queries" / f"{name}.sql").read_text(encoding="utf-8")


def scripts(folder: str) -> list[str]:
    """Return the texts of a folder's SQL files, in name order."""
    return [path.read_text(encoding="utf-8") for path in sorted((FOLDER / folder).glob("*.sql"))]
