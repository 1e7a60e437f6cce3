"""Reads layers of polygons or points: geoBoundaries, COD-AB, GADM and users' own."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.data.folding import fold
from geocordon.data.geometry import merge, tidy
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.formats.columns import Columns, recognise
from geocordon.gis.gazetteer.formats.features import Row, feature, is_in, split_type_word
from geocordon.gis.gazetteer.imports.layer import Feature, Layer, Options
from geocordon.gis.geodata import LAYER_SUFFIXES, layer_names, read_layers, unpacked
from geocordon.gis.tables.sheet import cell_text

MAX_VERTICES = 20_000_000
_TOLERANCES_M = (250, 5000)
_GADM = "GADM's: non-commercial use, no redistribution"


def gis_layers(path: Path, country: str, options: Options) -> Iterator[Layer]:
    with unpacked(path) as files:
        sources = _sources(path, files, options.layer)
        frames = {
            name: frame
            for name, (file, inner) in sources.items()
            for _, frame in read_layers(file, inner, options.crs, options.encoding)
        }
        # Publishers pack label points, border lines and simplified copies with their polygons.
        polygons = {name: frame for name, frame in frames.items() if _dimension(frame) == 2}
        copies = {f"{name}_simplified" for name in polygons}
        chosen = {name: frame for name, frame in polygons.items() if name not in copies}
        chosen = chosen or {name: frame for name, frame in frames.items() if _dimension(frame) == 0}
        for name, frame in chosen.items():
            title = f"{path.name}, {name}" if len(frames) > 1 or options.layer else path.name
            if layer := _layer(frame, title, country, options):
                _add_publishers_facts(layer, sources[name][0])
                yield layer


def _sources(path: Path, files: list[Path], wanted: str | None) -> dict[str, tuple[Path, str]]:
    """Return each layer's file and its name there. A set that is packed in several formats is read once."""
    best = {
        file.stem: file
        for suffix in reversed(LAYER_SUFFIXES)
        for file in files
        if file == path or file.suffix.lower() == suffix
    }
    sources: dict[str, tuple[Path, str]] = {}
    for file in sorted(file for file in files if file.suffix == best.get(file.stem, path).suffix):
        names = layer_names(file)
        for name in names:
            label = name if file == path or len(names) > 1 else file.stem
            sources[f"{file.parent.name}/{file.stem}/{name}" if label in sources else label] = file, name
    if wanted and wanted not in sources:
        raise GeocordonError(f"{path} has no layer {wanted}; it has {', '.join(sources)}")
    return {wanted: sources[wanted]} if wanted else sources


def _dimension(frame: Any) -> int:
    return int(shapely.get_dimensions(frame.geometry.array).max(initial=-1))


def _layer(frame: Any, title: str, country: str, options: Options) -> Layer | None:
    cells = frame.drop(columns=frame.geometry.name).rename(columns=str)
    cells = cells.astype(object).where(cells.notna(), None)
    columns = recognise(list(cells.columns), options, title)
    rows = ({heading: cell_text(cell) for heading, cell in row.items()} for row in cells.to_dict("records"))
    own = [
        (row, shape) for row, shape in zip(rows, frame.geometry, strict=True) if is_in(country, row, columns)
    ]
    named = [level for level in columns.levels if any(feature(row, columns, level) for row, _ in own)]
    if not named:
        return None
    shapes = [shape for _, shape in own]
    _check(shapes, title)
    features = [_feature(row, columns, named[-1], number) for number, (row, _) in enumerate(own, 1)]
    if _dimension(frame) == 0:
        for town, point in zip(features, shapes, strict=True):
            town.lon, town.lat = point.centroid.coords[0] if point else (None, None)
        return Layer(title, "places", None, features)
    for unit, shape in zip(features, shapes, strict=True):
        unit.geometry = tidy(_within_180(shape)) or None if shape else None
    features = _joined(features)
    split_type_word([unit for unit in features if unit.name])
    first = {fold(heading): cell for heading, cell in own[0][0].items()}
    stated = re.fullmatch(r"ADM(\d)", first.get("shapetype", ""))
    level = options.level or (int(stated[1]) if stated else named[-1] if columns.has_levels else None)
    layer = Layer(title, "boundaries", level, features, tolerance_m=_tolerance_m(features))
    layer.vintage = first.get("validon", "")[:4]
    if "gid0" in first:
        layer.attribution, layer.licence = "GADM", _GADM
    elif stated:
        layer.attribution = "geoBoundaries"
    elif "adm0pcode" in first or "admin0pcode" in first:
        layer.attribution = "OCHA Common Operational Datasets"
    return layer


def _feature(row: Row, columns: Columns, level: int, number: int) -> Feature:
    return feature(row, columns, level) or Feature("", code=f"feature {number}")


def _check(shapes: list[Any], title: str) -> None:
    if shapely.get_num_coordinates(shapes).sum() > MAX_VERTICES:
        raise GeocordonError(f"{title} has more than the limit of {MAX_VERTICES:,} vertices; simplify it")
    west, south, east, north = shapely.total_bounds(shapes)
    if not (-360 <= west <= east <= 360 and -90.01 <= south <= north <= 90.01):
        raise GeocordonError(
            f"{title} is not in longitude and latitude; name its coordinate system, as in --crs EPSG:32648"
        )


def _within_180(shape: BaseGeometry) -> BaseGeometry:
    """Cut at the antimeridian a polygon that runs past it or jumps across it."""
    if shape.bounds[0] >= -180 and shape.bounds[2] <= 180 and shape.bounds[2] - shape.bounds[0] < 180:
        return shape
    pieces = []
    for part in shapely.get_parts(shape):
        if part.bounds[2] - part.bounds[0] > 180 and part.bounds[1] > -85:
            part = shapely.transform(part, lambda points: points + (points[:, :1] < 0) * [360, 0])
        for turn in (-360, 0, 360):
            moved = tidy(shapely.transform(part, lambda points: points + [turn, 0]))  # noqa: B023, RUF005
            pieces.append(tidy(moved.intersection(shapely.box(-180, -90, 180, 90))))
    return shapely.union_all(pieces)


def _joined(features: list[Feature]) -> list[Feature]:
    """Make one feature of rows that are parts of one unit, such as its islands."""
    parts: dict[object, list[Feature]] = {}
    for part in features:
        identity = (part.name, part.code, *part.parents) if part.code or part.parents else part
        parts.setdefault(identity, []).append(part)
    for first, *others in parts.values():
        if others:
            first.geometry = merge(part.geometry for part in (first, *others) if part.geometry) or None
    return [first for first, *_ in parts.values()]


def _tolerance_m(features: list[Feature]) -> float:
    """Estimate it as the length of a typical edge: a boundary is seldom further off than its detail."""
    shapes = np.array([unit.geometry for unit in features if unit.geometry], dtype=object)
    edges = shapely.length(shapes) / shapely.get_num_coordinates(shapes) * 111_000
    return float(np.clip(round(np.median(edges), -1), *_TOLERANCES_M)) if len(edges) else _TOLERANCES_M[0]


def _add_publishers_facts(layer: Layer, path: Path) -> None:
    """Read the metadata that geoBoundaries puts beside a layer."""
    metadata = path.with_name(f"{path.stem.removesuffix('_simplified')}-metaData.json")
    with suppress(OSError, ValueError, LookupError, TypeError):
        facts = json.loads(metadata.read_bytes())
        layer.licence = cell_text(facts["boundaryLicense"])
        layer.vintage = cell_text(facts["boundaryYear"])
