"""Zones around points and lines. The map is in tests/scene.py."""

import geopandas
import numpy as np
import pytest
import shapely
from pyproj import Geod
from scene import at
from shapely import LineString, Point

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones import Circle, Union, around, build_zone, describe
from geocordon.gis.zones.surroundings import MAX_POINTS

EARTH = Geod(ellps="WGS84")
RIVER = [
    LineString([(0, 0.5), (0.8, 0.5)]),
    LineString([(0.8, 0.5), (1, 0.7), (1.2, 0.5)]),  # two channels round an island
    LineString([(1.2, 0.5), (1, 0.3), (0.8, 0.5)]),
    LineString([(1.2, 0.5), (3, 0.5)]),
    LineString([(1.5, 1.8), (1.5, 0.5)]),  # a tributary
]


def layer(path, shapes, crs=4326, **columns):
    geopandas.GeoDataFrame(columns, geometry=shapes, crs=4326).to_crs(crs).to_file(path)
    return path


def table(path, *lines):
    path.write_text("\n".join(lines))
    return path


@pytest.mark.parametrize(
    "lines",
    [
        ["outbreak_id,latitude,longitude", "A,1.5,0.25", "B,-1.5,0.75", "B,-1.5,0.75"],
        ["Event ID;Outbreak reference;Longitude;Latitude", "7;A;0,25;1,5", "7;B;0,75;-1,5"],
        ["Id\tCoordinates", "A\t1°30'N 0°15'E", "B\t1°30'S 0°45'E"],
    ],
)
def test_each_row_of_a_table_is_a_named_circle(tmp_path, lines):
    zone = around(None, table(tmp_path / "farms.csv", *lines), 3)
    assert zone == Union((Circle(1.5, 0.25, 3, "A"), Circle(-1.5, 0.75, 3, "B")), "farms.csv")


def test_a_layers_points_are_named_circles(tmp_path):
    path = layer(tmp_path / "farms, north.gpkg", [Point(0.25, 1.5)], 3857, name=["Mill Farm"])
    assert build_zone(None, {"around": f"{path}, 3 km"}) == Circle(1.5, 0.25, 3, "Mill Farm")


@pytest.mark.parametrize("row", ["B,,", "B,0,0", "B,95,3", "B,near the mill,3"])
def test_a_row_without_a_position_is_never_skipped(tmp_path, row):
    with pytest.raises(GeocordonError, match=r"row 3 of farms\.csv"):
        around(None, table(tmp_path / "farms.csv", "id,lat,lon", "A,1,1", row), 3)


def test_too_many_points_are_refused(tmp_path):
    rows = [f"{number},1,1" for number in range(MAX_POINTS + 1)]
    with pytest.raises(GeocordonError, match="the limit is 20,000"):
        around(None, table(tmp_path / "farms.csv", "id,lat,lon", *rows), 3)


@pytest.mark.parametrize("text", ["farms.csv", "farms.csv,1,5", "farms.csv,3,1,2", "farms.csv,300m"])
def test_a_distance_that_could_be_misread_is_refused(text):
    with pytest.raises(GeocordonError, match="FILE,KM"):
        build_zone(None, {"around": text})


def test_many_circles_judge_as_the_best_of_each_alone(scene):
    random = np.random.default_rng(5)
    circles = [
        Circle(*random.uniform(0.8, 2.2, 2).tolist(), float(km), str(km)) for km in (3, 4, 10, 12, 25, 95)
    ]
    order = ["outside", "undetermined", "inside"].index
    sites = ["Alder", "Cedar", "Dogwood", "Yew", at("Fern", (circles[2].lat, circles[2].lon, 2))]
    for some in (circles, circles[:-1]):
        for site in sites:
            alone = max((scene.verdict(circle, site) for circle in some), key=order)
            assert scene.verdict(Union(tuple(some)), site) == alone


def test_a_listed_row_names_the_outbreaks_that_reach_it(scene):
    farms = {"far": (1.9, 0.9), "near": (1.2, 0.2), "next": (1.2, 0.29), "abroad": (1, 2.5)}
    zone = Union(tuple(Circle(*point, 10, name) for name, point in farms.items()))
    assert scene.row(zone, at("Alder", (1.2, 0.2, 2))).reached_by == "near; next"
    assert set(scene.row(zone, "Alder").reached_by.split("; ")) == {"far", "near", "next"}
    assert scene.row(zone, "Cedar").reached_by == ""


def test_a_crowd_of_outbreaks_is_counted_where_it_cannot_be_named(scene):
    zone = Union(tuple(Circle(1.1 + number / 1000, 0.5, 3, f"farm {number}") for number in range(300)))
    assert describe(zone) == "3 km around 300 points"
    assert scene.row(zone, "Alder").reached_by.endswith("; and 270 more")


@pytest.mark.parametrize("line", [[(10, 50), (14, 53)], [(178, -17), (182, -16)], [(20, 84), (50, 85)]])
@pytest.mark.parametrize("km", [0.5, 200])
def test_the_distance_from_a_line_is_measured_on_the_spheroid(scene, tmp_path, line, km):
    zone = around(scene.database, layer(tmp_path / "a.gpkg", [LineString(line)]), km)
    ground = shapely.from_wkb(zone.wkb)
    lons, lats = shapely.get_coordinates(LineString(line).segmentize(0.3)).T
    for bearing in range(0, 360, 20):
        x, y, _ = EARTH.fwd(lons, lats, np.full_like(lons, bearing), np.full_like(lons, km * 999))
        assert shapely.intersects_xy(ground, x, y).all()
    course = EARTH.inv(*line[0], lons[1], lats[1])[0]
    assert not ground.intersects(Point(EARTH.fwd(*line[0], course + 180, km * 1010)[:2]))


def test_a_stretch_keeps_side_channels_and_leaves_out_tributaries(scene, tmp_path):
    zone = build_zone(scene.database, {"around": f"{layer(tmp_path / 'a.gpkg', RIVER)},2,0.52,0.4,0.5,1.8"})
    ground = shapely.from_wkb(zone.wkb)
    assert shapely.contains_xy(ground, [0.4, 1, 1, 1.8], [0.5, 0.7, 0.3, 0.5]).all()
    assert not shapely.contains_xy(ground, [0.3, 1.5, 1.9], [0.5, 1, 0.5]).any()
    assert scene.verdict(zone, "Yew") == "outside"


@pytest.mark.parametrize(
    ("lines", "ends", "message"),
    [
        (RIVER[::3], "0.5,0.4,0.5,1.8", "gap"),
        (RIVER, "5,0.4,0.5,1.8", "25 km"),
        ([Point(1, 1)], "1,1,2,2", "only"),
    ],
)
def test_a_stretch_that_cannot_be_cut_is_refused(tmp_path, lines, ends, message):
    with pytest.raises(GeocordonError, match=message):
        build_zone(None, {"around": f"{layer(tmp_path / 'a.gpkg', lines)},2,{ends}"})


def test_sql_users_screen_around_points_and_lines(scene):
    scene.site(at("Cedar", (0.5, 0.5, 1)), register="by the river")
    statement = """
        SELECT verdict, reached_by FROM api.screen(api.any_of(
            api.around('LINESTRING(0 0.5, 2 0.5)', 5, 'river'), api.around('POINT(0.5 0.51)', 3, 'farm')
        ), ARRAY['by the river'])
    """
    assert scene.run(statement) == [("inside", "farm; river")]
