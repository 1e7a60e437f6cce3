"""Zones where a plume reaches a threshold. The map is in tests/scene.py."""

import geopandas
import numpy as np
import pytest
import rasterio
import shapely
from scene import at
from scipy.io import netcdf_file
from shapely import LineString, Point

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones import above, build_zone, describe, grids

CELL = 0.02
LONS, LATS = np.arange(CELL / 2, 2, CELL), np.arange(2 - CELL / 2, 0, -CELL)
# Falls from 100 at Alder's middle by 20 in each tenth of a degree.
VALUES = (100 - 200 * np.hypot(*np.meshgrid(LONS - 0.5, LATS - 1.5))).clip(0).astype("float32")
DISCS = {level: Point(0.5, 1.5).buffer((100 - level) / 200) for level in (20, 60)}


def tiff(path, *bands, crs=4326, transform=None, **more):
    transform = transform or rasterio.Affine(CELL, 0, 0, 0, -CELL, 2)
    shape = {"height": 100, "width": 100, "count": len(bands), "dtype": bands[0].dtype}
    with rasterio.open(path, "w", crs=crs, transform=transform, **shape, **more) as grid:
        grid.write(np.array(bands))
    return path


def netcdf(path, **variables):
    """Write packed values for two days, with latitudes that rise."""
    with netcdf_file(path, "w") as file:
        for name, values, units in (
            ("time", [0, 1], "days since 2020-01-01"),
            ("lat", LATS[::-1], "degrees_north"),
            ("lon", LONS, "degrees_east"),
        ):
            file.createDimension(name, len(values))
            axis = file.createVariable(name, "d", [name])
            axis[:], axis.units = values, units
        for name, values in variables.items():
            variable = file.createVariable(name, "h", ["time", "lat", "lon"])
            variable[:], variable.scale_factor = [values[::-1] * 0, values[::-1] * 100], 0.01
    return path


def contours(path, shapes, levels, **more):
    geopandas.GeoDataFrame({"Bq": levels, **more}, geometry=shapes, crs=4326).to_file(path)
    return path


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plume")
    return {
        "tiff": tiff(folder / "a.tif", VALUES),
        "netcdf": netcdf(folder / "a.nc", caesium=VALUES),
        "nested": contours(folder / "a.geojson", list(DISCS.values()), list(DISCS), id=[7, 8]),
        "bands": contours(folder / "b.gpkg", [DISCS[20] - DISCS[60], DISCS[60]], [60, 100], Bq_min=[20, 60]),
        "lines": contours(
            folder / "c.shp", [LineString(disc.exterior) for disc in DISCS.values()], ["20", "60"]
        ),
    }


@pytest.mark.parametrize("form", ["tiff", "netcdf", "nested", "bands", "lines"])
@pytest.mark.parametrize("level", DISCS)
def test_every_form_of_a_plume_gives_the_same_ground_to_within_a_cell(forms, form, level):
    ground = shapely.from_wkb(build_zone(None, {"above": f"{forms[form]},{level}"}).wkb)
    assert DISCS[level].buffer(CELL).covers(ground)
    assert ground.covers(DISCS[level].buffer(-CELL))


def test_a_projected_grid_is_placed_on_the_earth(tmp_path):
    transform = rasterio.Affine(2226.39, 0, 0, 0, -2226.39, 222_684)
    zone = above(tiff(tmp_path / "a.tif", VALUES, crs=3857, transform=transform), 60)
    assert shapely.from_wkb(zone.wkb).hausdorff_distance(DISCS[60]) < CELL


def test_each_row_gives_its_band(scene, forms):
    zone = build_zone(None, {"above": [f"{forms['tiff']},{level}" for level in DISCS]})
    edge, middle = (scene.row(zone, at("Alder", (1.5, lon, 1))) for lon in (0.8, 0.5))
    assert (edge.verdict, edge.reached_by) == ("inside", "20 and above in a.tif")
    assert "60 and above in a.tif" in middle.reached_by


@pytest.mark.parametrize(("blank", "more"), [(np.nan, {}), (-9999, {"nodata": -9999})])
def test_cells_with_no_data_are_never_taken_for_clean(scene, tmp_path, blank, more):
    values = VALUES.copy()
    values[60:90, 10:40] = blank
    zone = above(tiff(tmp_path / "a.tif", values, **more), 20)
    found = scene.row(zone, at("Cedar", (0.5, 0.5, 1)))
    assert (found.verdict, found.reached_by) == ("undetermined", "no data in a.tif")
    assert "does not say" in found.reason
    assert scene.verdict(zone, "Birch") == "outside"


def test_a_threshold_between_contours_leaves_its_band_in_doubt(scene, forms):
    zone = above(forms["nested"], 40)
    verdicts = [scene.verdict(zone, at("Alder", (1.5, lon, 1), pin=True)) for lon in (0.5, 0.8, 0.95)]
    assert verdicts == ["inside", "undetermined", "outside"]


def test_a_line_inside_another_of_its_level_is_a_hollow(tmp_path):
    path = contours(tmp_path / "a.gpkg", [LineString(disc.exterior) for disc in DISCS.values()], [5, 5])
    assert shapely.from_wkb(above(path, 5).wkb).equals(DISCS[20] - DISCS[60])


def test_a_plume_that_runs_off_the_grid_is_said_to(tmp_path, forms):
    assert "runs off" not in describe(above(forms["tiff"], 20))
    path = tiff(tmp_path / "a.tif", np.pad(VALUES[20:], ((0, 20), (0, 0))))
    assert describe(above(path, 20)) == "20 and above in a.tif, which runs off the grid to the north"


def test_one_of_several_variables_or_columns_must_be_named(tmp_path):
    grid = netcdf(tmp_path / "a.nc", caesium=VALUES, iodine=VALUES / 2)
    lines = contours(tmp_path / "a.gpkg", [DISCS[60]], [5], iodine=[30])
    for path in (grid, lines):
        with pytest.raises(GeocordonError, match=r"say which .*iodine"):
            above(path, 30)
        ground = shapely.from_wkb(build_zone(None, {"above": f"{path},30,iodine"}).wkb)
        assert ground.hausdorff_distance(DISCS[60]) < CELL


def test_what_gives_no_sure_zone_is_refused(tmp_path, forms, monkeypatch):
    (tmp_path / "text.tif").write_text("not a grid")
    colours = [VALUES.astype("uint8")] * 3
    for text, message in {
        f"{forms['tiff']},500": "highest has 97",
        f"{forms['tiff']},1,000": "FILE,VALUE",
        f"{forms['nested']},5": "lowest contour",
        f"{contours(tmp_path / 'a.gpkg', [LineString([(0, 0), (1, 1)])], [5])},5": "not a closed line",
        f"{tiff(tmp_path / 'a.tif', *colours)},5": "picture",
        f"{tmp_path / 'text.tif'},5": "cannot read",
    }.items():
        with pytest.raises(GeocordonError, match=message):
            build_zone(None, {"above": text})
    monkeypatch.setattr(grids, "MAX_CELLS", 9999)
    with pytest.raises(GeocordonError, match="9,999 cells"):
        above(forms["tiff"], 20)
