"""The one reader of users' GIS files: whatever GDAL reads, also inside a ZIP, and GeoParquet."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import geopandas
import pyarrow as pa
import pyogrio
from pyproj.exceptions import CRSError

from geocordon.gis.errors import GeocordonError

MAX_BYTES = 2_000_000_000  # of a file, or of a ZIP's contents
_PARQUET = (".parquet", ".geoparquet")
_PACKED = (".gpkg", ".shp", ".geojson", ".kml", ".json")  # an archive often has one set in several of these
_UNREADABLE = (
    pyogrio.errors.DataSourceError,
    pyogrio.errors.DataLayerError,
    pa.ArrowException,
    zipfile.BadZipFile,
    ValueError,
    LookupError,
    CRSError,
)


def read_layers(
    path: Path, layer: str | None = None, crs: str | None = None, encoding: str | None = None
) -> Iterator[tuple[str, Any]]:
    """Yield the name and GeoDataFrame of each layer with geometry, in longitude and latitude.

    `crs` overrides the file's coordinate system. With neither, coordinates are left as they are.
    """
    try:
        _check_size(path.stat().st_size, path)
        if path.suffix.lower() in _PARQUET:
            yield path.stem, _in_degrees(geopandas.read_parquet(path), crs)
            return
        layers = [(source, name) for source in _sources(path) for name, kind in _list(source) if kind]
        if layer and layer not in (names := [name for _, name in layers]):
            raise GeocordonError(f"{path} has no layer {layer}; it has {', '.join(names)}")
        for source, name in layers:
            if layer in (None, name):
                with warnings.catch_warnings(action="ignore"):
                    frame = pyogrio.read_dataframe(source, name, encoding, force_2d=True, on_invalid="fix")
                yield name, _in_degrees(frame, crs)
    except _UNREADABLE as error:
        raise GeocordonError(f"cannot read {path} as a GIS file: {str(error).split(';')[0]}") from None


def _list(source: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return pyogrio.list_layers(source)


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise GeocordonError(f"cannot read {path}: it holds more than the limit of {MAX_BYTES:,} bytes")


def _sources(path: Path) -> list[str]:
    if path.suffix.lower() != ".zip":
        return [str(path.resolve())]
    with zipfile.ZipFile(path) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()), path)
        members = [PurePosixPath(name) for name in archive.namelist() if not name.startswith("__MACOSX")]
    found = {member.parent for member in members if member.parent.suffix.lower() == ".gdb"}
    for suffix in _PACKED:
        found = found or {member for member in members if member.suffix.lower() == suffix}
    return [f"/vsizip/{path.resolve()}/{member}" for member in sorted(found)]


def _in_degrees(frame: Any, crs: str | None) -> Any:
    if crs:
        frame = frame.set_crs(crs, allow_override=True)
    if (
        frame.crs is None
        or frame.crs.equals(4326, ignore_axis_order=True)
        or not frame.count_coordinates().any()
    ):
        return frame
    # An edge that is straight in the file's projection is curved in longitude and latitude.
    west, south, east, north = frame.total_bounds
    return frame.set_geometry(frame.segmentize(max(east - west, north - south) / 200 or 1)).to_crs(4326)
