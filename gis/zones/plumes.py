"""Zones where a plume reaches a threshold, from a grid or from contours."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from geocordon.data.folding import fold
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.zones.areas import as_zone, check_file, simple_parts, zone_layers
from geocordon.gis.zones.expression import Zone, union

GRID_SUFFIXES = (".tif", ".tiff", ".nc", ".nc4")

_BOOKKEEPING = re.compile(r"(o|f|object)?id\d*|shape(area|leng(th)?)|tessellate|extrude|visibility|draworder")
_LOWER_BOUND = re.compile(r".*min.*|lower.*|from")


def above(path: Path | str, threshold: float, field: str = "") -> Zone:
    """Return the zone where the value is the threshold or more, with the ground where the file cannot tell.

    `field` names the variable of a NetCDF file, or the column of contours, where there are several.
    """
    path = Path(path)
    name = f"{threshold:.10g} and above in {path.name}"
    if path.suffix.lower() in GRID_SUFFIXES:
        from geocordon.gis.zones.grids import read_grid

        check_file(path)
        reached, unknown, edges = read_grid(path, threshold, field)
        doubt = f"no data in {path.name}"
    else:
        (reached, unknown), edges = _between_contours(path, threshold, field), ()
        doubt = f"perhaps {name}"
    parts = [replace(as_zone(reached, name), cut_edges=edges)] if reached else []
    parts += [replace(as_zone(unknown, doubt), no_data=True)] if unknown else []
    return union(*parts)


def _between_contours(path: Path, threshold: float, field: str) -> tuple[list[Any], list[Any]]:
    """Return the contours that reach the threshold and, if none is drawn at it, the band that may."""
    contours = _contours(path, field)
    if threshold < min(contours):
        raise GeocordonError(
            _(
                "the lowest contour of {name} is {contours:g}, which is above {threshold:g}",
                name=path.name,
                contours=min(contours),
                threshold=threshold,
            )
        )
    reached = [shape for level, shapes in contours.items() if level >= threshold for shape in shapes]
    return reached, [] if threshold in contours else contours[
        max(level for level in contours if level < threshold)
    ]


def _contours(path: Path, field: str) -> dict[float, list[Any]]:
    """Return the polygons of each level. A line inside another of its level is the edge of a hollow."""
    import shapely

    contours: dict[float, list[Any]] = defaultdict(list)
    for place, frame in zone_layers(path, GRID_SUFFIXES):
        lines: dict[float, list[Any]] = defaultdict(list)
        for number, (shape, level) in enumerate(
            zip(frame.geometry, _levels(frame, field, place), strict=True), 1
        ):
            if level != level:
                raise GeocordonError(
                    _("feature {number} of {place} has no value", number=number, place=place)
                )
            for part in simple_parts([shape]):
                (contours if isinstance(part, shapely.Polygon) else lines)[level].append(part)
        for level, parts in lines.items():
            rings = simple_parts([shapely.line_merge(shapely.GeometryCollection(parts))])
            if not all(ring.is_closed for ring in rings) or shapely.get_dimensions(parts).min() == 0:
                raise GeocordonError(
                    _(
                        "a contour of {level:g} in {place} is not a closed line, so it has no"
                        " inside; close it,"
                        " or give the plume's grid",
                        level=level,
                        place=place,
                    )
                )
            contours[level].append(shapely.build_area(shapely.union_all(rings)))
    if not contours:
        raise GeocordonError(_("{name} holds no contour", name=path.name))
    return contours


def _levels(frame: Any, field: str, place: str) -> list[float]:
    import pandas

    cells = frame.drop(columns=frame.geometry.name).select_dtypes(exclude=["datetime", "datetimetz", "bool"])
    # Through text, a single-precision 0.1 stays 0.1.
    numbers = cells.astype(str).apply(pandas.to_numeric, errors="coerce").dropna(axis="columns", how="all")
    if field:
        columns = [column for column in numbers if fold(column) == fold(field)]
    else:
        columns = [column for column in numbers if not _BOOKKEEPING.fullmatch(fold(column))]
        lower = [column for column in columns if _LOWER_BOUND.fullmatch(fold(column))]
        columns = lower if len(columns) == 2 and len(lower) == 1 else columns
    if len(columns) != 1:
        choices = ", ".join(numbers) or "none"
        raise GeocordonError(
            _(
                "say which column of {place} has the contours' values; those of numbers: {choices}",
                place=place,
                choices=choices,
            )
        )
    return [float(level) for level in numbers[columns[0]]]
