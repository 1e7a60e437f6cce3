"""The catalogue of the packs that ship with the product."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from geocordon.data import pack
from geocordon.data.countries import NAMES, country_code
from geocordon.gis.errors import GeocordonError


def catalogue() -> dict[str, dict[str, Any]]:
    """Return each pack's row, by country code."""
    path = pack.PACKS / "catalogue.parquet"
    return _read(path, path.stat().st_mtime_ns) if path.exists() else {}


def known_country(text: str) -> str:
    """Return the code of the country with this code or name, or refuse one that has no pack."""
    if (code := country_code(text)) is None:
        raise GeocordonError(f'no country is called "{text}"')
    if code not in catalogue():
        raise GeocordonError(f"the gazetteer has no pack for {NAMES[code]} ({code})")
    return code


def pack_digests() -> dict[str, str]:
    return {code: entry["digest"] for code, entry in catalogue().items()}


@lru_cache(maxsize=1)
def _read(path: Path, modified: int) -> dict[str, dict[str, Any]]:
    return {entry["country"]: entry for entry in pack.read_catalogue().to_pylist()}
