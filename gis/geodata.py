"""The one reader of users' GIS files: whatever GDAL reads, also inside a ZIP, and GeoParquet."""

import json
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

import geopandas
import pyarrow as pa
import pyogrio
from pyproj.exceptions import CRSError

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _

MAX_BYTES = 2_000_000_000  # of a file, or of a ZIP's contents
_PARQUET = (".parquet", ".geoparquet")
_ARCHIVES = (".zip", ".kmz")
_MOST_NESTING = 3
# An archive often has one set in several formats. Those that state their encoding come first.
LAYER_SUFFIXES = (
    ".gpkg",
    ".gdb",
    ".geojson",
    ".fgb",
    *_PARQUET,
    ".shp",
    ".kml",
    ".gml",
    ".topojson",
    ".json",
)
_COMPANIONS = [
    ".dbf",
    ".shx",
    ".prj",
    ".cpg",
    ".sbn",
    ".sbx",
    ".qix",
    ".qpj",
    ".qmd",
    ".qml",
    ".sld",
    ".lyr",
    ".xml",
    ".xsd",
    ".gfs",
    ".txt",
    ".md",
    ".pdf",
    ".htm",
    ".html",
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".svg",
]
_UNREADABLE = (
    pyogrio.errors.DataSourceError,
    pyogrio.errors.DataLayerError,
    pa.ArrowException,
    zipfile.BadZipFile,
    ValueError,
    LookupError,
    CRSError,
    ElementTree.ParseError,
)


@contextmanager
def unpacked(path: Path) -> Iterator[list[Path]]:
    """Give the file itself or, for an archive, all that it holds but its layers' companions and documents."""
    with tempfile.TemporaryDirectory() as folder:
        with _reading(path):
            _check_size(path.stat().st_size, path)
            files = _unpack(path, Path(folder)) if path.suffix.lower() in _ARCHIVES else [path]
        yield files


def read_layers(
    path: Path, layer: str | None = None, crs: str | None = None, encoding: str | None = None
) -> Iterator[tuple[str, Any]]:
    """Yield the name and GeoDataFrame of each layer with geometry, or of one, in longitude and latitude.

    `crs` overrides the file's coordinate system. With neither, coordinates are left as they are.
    """
    with _reading(path):
        if path.suffix.lower() in _PARQUET:
            yield path.stem, _in_degrees(geopandas.read_parquet(path), crs)
            return
        for name in layer_names(path):
            if layer in (None, name):
                with warnings.catch_warnings(action="ignore"):
                    frame = pyogrio.read_dataframe(
                        path.resolve(), name, encoding, force_2d=True, on_invalid="fix"
                    )
                yield name, _in_degrees(frame, crs)


def layer_names(path: Path) -> list[str]:
    with _reading(path):
        if path.suffix.lower() in _PARQUET:
            return [path.stem]
        return [name for name, kind in _list(str(path.resolve())) if kind]


def read_features(path: Path) -> Iterator[tuple[str, Any]]:
    """Yield every layer of a file or archive, with words for where it is. What cannot be read is refused."""
    if not path.exists():
        raise GeocordonError(_("there is no file {path}", path=path))
    with unpacked(path) as files:
        for file in files:
            title = (
                path.name
                if file == path
                else _("{name} in {other_name}", name=file.name, other_name=path.name)
            )
            if file != path and file.suffix.lower() not in LAYER_SUFFIXES:
                raise GeocordonError(
                    _("{title} is not a layer of shapes; take it out of the archive", title=title)
                )
            if file.suffix.lower() == ".kml":
                _check_kml(file, files, title)
            layers = list(read_layers(file))
            for name, frame in layers:
                place = _("layer {name} of {title}", name=name, title=title) if len(layers) > 1 else title
                if (missing := (frame.geometry.isna() | frame.geometry.is_empty).to_numpy()).any():
                    raise GeocordonError(
                        _(
                            "feature {missing} of {place} has no shape that can be read",
                            missing=missing.argmax() + 1,
                            place=place,
                        )
                    )
                if (
                    file.suffix.lower() in (".geojson", ".json")
                    and _positions(file) > frame.attrs["vertices"]
                ):
                    raise GeocordonError(
                        _("a part of a shape in {place} is malformed and cannot be read", place=place)
                    )
                yield place, frame


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise GeocordonError(
            _("cannot read {name} as a GIS file: {error}", name=path.name, error=str(error).split(";")[0])
        ) from None


def _check_kml(path: Path, packed: list[Path], title: str) -> None:
    """Refuse what GDAL would take for a polygon, or pass over."""
    with _reading(path):
        document = ElementTree.parse(path)
    if document.find(".//{*}GroundOverlay") is not None:
        raise GeocordonError(
            _(
                "{title} lays a picture on the map, and a picture is not a zone; draw round it or delete it",
                title=title,
            )
        )
    for link in document.iterfind(".//{*}NetworkLink//{*}href"):
        target = path.parent / unquote((link.text or "").strip())
        if not any(file.resolve().is_relative_to(target.resolve()) for file in packed) or target.is_dir():
            raise GeocordonError(
                _(
                    "{title} links to {text}, which is not packed with it; give that too",
                    title=title,
                    text=link.text,
                )
            )


def _positions(path: Path) -> int:
    """Count the positions in GeoJSON's text, since GDAL drops a malformed part without a word."""

    def within(item: Any) -> int:
        if isinstance(item, dict):
            return sum(within(item.get(key)) for key in ("features", "geometry", "geometries", "coordinates"))
        if isinstance(item, list) and item:
            return sum(map(within, item)) if isinstance(item[0], list | dict) else 1
        return 0

    with _reading(path):
        return within(json.loads(path.read_text(encoding="utf-8-sig", errors="replace")))


def _list(source: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return pyogrio.list_layers(source)


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise GeocordonError(
            _(
                "cannot read {path}: it holds more than the limit of {max_bytes:,} bytes",
                path=path,
                max_bytes=MAX_BYTES,
            )
        )


def _unpack(path: Path, folder: Path) -> list[Path]:
    waiting, size = [(path, folder, 1)], 0
    while waiting:
        packed, target, depth = waiting.pop()
        if depth > _MOST_NESTING:
            raise GeocordonError(
                _(
                    "cannot read {path}: archives may be nested at most {most_nesting} deep",
                    path=path,
                    most_nesting=_MOST_NESTING,
                )
            )
        with zipfile.ZipFile(packed) as archive:
            _check_size(size := size + sum(member.file_size for member in archive.infolist()), path)
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise GeocordonError(_("cannot read {path}: it is locked with a password", path=path))
            archive.extractall(target, [name for name in archive.namelist() if "__MACOSX" not in name])
        for inner in [
            file for file in target.rglob("*") if file.suffix.lower() in _ARCHIVES and file.is_file()
        ]:
            waiting.append((inner.rename(inner.with_name(f".{inner.name}.packed")), inner, depth + 1))
    files = {
        file.parent if file.parent.suffix.lower() == ".gdb" else file
        for file in folder.rglob("*")
        if file.is_file() and not file.name.startswith(".") and not file.stem.endswith("-metaData")
    }
    return sorted(file for file in files if file.suffix.lower() not in _COMPANIONS)


def _in_degrees(frame: Any, crs: str | None) -> Any:
    """Also note in `attrs` how many vertices the file gave, and whether they were projected."""
    frame.attrs = {"vertices": frame.count_coordinates().sum(), "projected": False}
    if crs:
        frame = frame.set_crs(crs, allow_override=True)
    if frame.crs is None or frame.crs.equals(4326, ignore_axis_order=True) or not frame.attrs["vertices"]:
        return frame
    if frame.crs.is_geographic:
        return frame.to_crs(4326)
    # An edge that is straight in the file's projection is curved in longitude and latitude.
    west, south, east, north = frame.total_bounds
    moved = frame.set_geometry(frame.segmentize(max(east - west, north - south) / 200 or 1)).to_crs(4326)
    moved.attrs = frame.attrs | {"projected": True}
    return moved
