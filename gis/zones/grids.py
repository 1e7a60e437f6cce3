"""The cells of a GeoTIFF or NetCDF grid that reach a threshold."""

import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rasterio
import rasterio.features
import shapely
from pyproj import Transformer

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.zones.areas import check_degrees
from geocordon.gis.zones.expression import MAX_VERTICES

MAX_CELLS = 50_000_000  # in all of a grid's bands together


class Cells(NamedTuple):
    reached: list[Any]  # polygons in longitude and latitude
    unknown: list[Any]
    cut_edges: tuple[str, ...]  # the sides of the grid that the reached cells touch


def read_grid(path: Path, threshold: float, variable: str = "") -> Cells:
    """A cell counts when any band, such as a time step, reaches the threshold there."""
    try:
        with warnings.catch_warnings(action="ignore"), _opened(path, variable) as grid:
            _check(grid, path.name)
            reached, unknown = np.zeros(grid.shape, bool), np.zeros(grid.shape, bool)
            highest = -np.inf
            for band, scale, offset in zip(grid.indexes, grid.scales, grid.offsets, strict=True):
                # Values keep their own precision, in which a cell of 0.7 reaches 0.7.
                values = np.ma.masked_invalid(grid.read(band, masked=True))
                values = values * scale + offset if (scale, offset) != (1, 0) else values
                reached |= (values.data >= threshold) & ~np.ma.getmaskarray(values)
                unknown |= np.ma.getmaskarray(values)
                highest = max(highest, values.compressed().astype(float).max(initial=-np.inf))
            if not reached.any():
                raise GeocordonError(
                    _(
                        "no cell of {name} reaches {threshold:g}; the highest has {highest:.4g}",
                        name=path.name,
                        threshold=threshold,
                        highest=highest,
                    )
                )
            shapes = (_polygons(cells, grid, path.name) for cells in (reached, unknown & ~reached))
            return Cells(next(shapes), next(shapes), _edges(reached, grid))
    except rasterio.errors.RasterioError as error:
        raise GeocordonError(
            _("cannot read {name} as a grid: {cause}", name=path.name, cause=error.__cause__ or error)
        ) from None


def _opened(path: Path, variable: str) -> Any:
    grid = rasterio.open(path.resolve(), driver="netCDF" if "nc" in path.suffix.lower() else "GTiff")
    if grid.count and variable in ("", grid.tags(1).get("NETCDF_VARNAME")):
        return grid
    with grid:
        names = {
            name.rpartition(":")[2]: name
            for name in grid.subdatasets
            if not name.endswith(("bnds", "bounds"))
        }
    if len(names) == 1 and not variable:
        [variable] = names
    if variable not in names:
        choices = ", ".join(names) or _("only one")
        raise GeocordonError(
            _(
                "say which variable of {name} is the plume, or none if it has one; it has {choices}",
                name=path.name,
                choices=choices,
            )
        )
    return rasterio.open(names[variable])


def _check(grid: Any, name: str) -> None:
    if grid.width * grid.height * grid.count > MAX_CELLS:
        raise GeocordonError(
            _(
                "{name} has more than the limit of {max_cells:,} cells; crop it",
                name=name,
                max_cells=MAX_CELLS,
            )
        )
    if grid.transform.is_identity and not grid.crs:
        raise GeocordonError(
            _("{name} does not say where on the earth its cells are; save it on a regular grid", name=name)
        )
    if rasterio.enums.ColorInterp.red in grid.colorinterp:
        raise GeocordonError(
            _("{name} is a picture, and holds colours rather than the plume's values", name=name)
        )


def _polygons(cells: Any, grid: Any, name: str) -> list[Any]:
    padded = np.pad(cells, 1)
    corners = padded[1:, 1:] ^ padded[1:, :-1] ^ padded[:-1, 1:] ^ padded[:-1, :-1]
    if corners.sum() > MAX_VERTICES:
        raise GeocordonError(
            _(
                "the plume in {name} has more than {max_vertices:,} vertices; use a coarser grid",
                name=name,
                max_vertices=MAX_VERTICES,
            )
        )
    traced = rasterio.features.shapes(cells.view(np.uint8), cells, transform=grid.transform)
    step = max(abs(grid.bounds.right - grid.bounds.left), abs(grid.bounds.top - grid.bounds.bottom)) / 200
    polygons = np.array([shapely.geometry.shape(shape) for shape, _ in traced], object)
    if grid.crs and grid.crs.is_projected:
        to_degrees: Any = Transformer.from_crs(grid.crs, 4326, always_xy=True).transform
        polygons = shapely.transform(shapely.segmentize(polygons, step), to_degrees, interleaved=False)
    else:
        # The outer cells of a world grid are centred on the poles.
        reach = 90 + abs(grid.res[1])
        world = shapely.box(-720, -90, 720, 90)
        if max(abs(grid.bounds.top), abs(grid.bounds.bottom)) <= reach:
            polygons = shapely.intersection(polygons, world)
        polygons = shapely.segmentize(polygons, max(step, 90))
    check_degrees(list(polygons), name, was_projected=True)
    return list(polygons)


def _edges(reached: Any, grid: Any) -> tuple[str, ...]:
    rows = ("north", "south") if grid.transform.e < 0 else ("south", "north")
    sides = {rows[0]: reached[0], rows[1]: reached[-1]}
    if (grid.crs and grid.crs.is_projected) or grid.bounds.right - grid.bounds.left < 360:
        sides |= {"west": reached[:, 0], "east": reached[:, -1]}
    return tuple(side for side, cells in sides.items() if cells.any())
