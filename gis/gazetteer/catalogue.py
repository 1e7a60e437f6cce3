"""The catalogue of the packs that ship with the product."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from geocordon.data import pack


def catalogue() -> dict[str, dict[str, Any]]:
    """Return each pack's row, by country code."""
    path = pack.PACKS / "catalogue.parquet"
    return _read(path, path.stat().st_mtime_ns) if path.exists() else {}


def pack_digests() -> dict[str, str]:
    return {code: entry["digest"] for code, entry in catalogue().items()}


@lru_cache(maxsize=1)
def _read(path: Path, modified: int) -> dict[str, dict[str, Any]]:
    return {entry["country"]: entry for entry in pack.read_catalogue().to_pylist()}
