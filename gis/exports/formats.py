"""The formats of a list, told by the file's suffix."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from geocordon.gis.database import Database
from geocordon.gis.exports.document import Document
from geocordon.gis.exports.layers import write_geojson, write_geopackage
from geocordon.gis.language import N_
from geocordon.gis.tables import atomic_output, check_output, write_table

FORMATS = {
    ".xlsx": (N_("Excel workbook"), "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    ".csv": ("CSV", "text/csv"),
    ".json": ("JSON", "application/json"),
    ".geojson": ("GeoJSON", "application/geo+json"),
    ".gpkg": ("GeoPackage", "application/geopackage+sqlite3"),
    ".html": (N_("Situation report"), "text/html"),
}


def check_export(path: Path | str) -> None:
    """Refuse a path that no list could be written to, before any long work for it."""
    check_output(path, list(FORMATS))


def needs_areas(path: Path | str) -> bool:
    return Path(path).suffix.lower() in (".xlsx", ".gpkg", ".html")


def write_document(database: Database, document: Document, path: Path | str) -> None:
    check_export(path)
    suffix = Path(path).suffix.lower()
    if suffix in (".csv", ".json"):
        write_table(path, document.headings, document.cells())
        return
    with atomic_output(path) as draft:
        if suffix == ".geojson":
            write_geojson(document, draft)
        elif suffix == ".xlsx":
            from geocordon.gis.exports.workbook import write_workbook

            write_workbook(database, document, draft)
        elif suffix == ".gpkg":
            write_geopackage(document, draft)
        else:
            from geocordon.gis.exports.report import render_report

            draft.write_text(render_report(database, document), encoding="utf-8")


def as_bytes(suffix: str, export: Callable[[Path], object]) -> bytes:
    """Return what `export` writes to a file with this suffix."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"list{suffix}"
        export(path)
        return path.read_bytes()
