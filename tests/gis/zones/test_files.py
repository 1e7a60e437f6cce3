"""Every feature and packed file of a zone is used or refused. The map is in tests/scene.py."""

import json
import zipfile

import geopandas
import pytest
import shapely
from shapely import LineString, Point, box

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones import polygon, read_area
from geocordon.gis.zones.maps import zone_wkb

ONE, TWO = box(0, 0, 1, 1), box(5, 5, 7, 6)
BROKEN = [[5, 5], [6, 5], [6, 6], [5, 5]]  # a ring where a list of rings belongs


def geojson(*shapes):
    features = [
        {"type": "Feature", "properties": {}, "geometry": getattr(shape, "__geo_interface__", shape)}
        for shape in shapes
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def kml(shape, more=""):
    ring = " ".join(f"{x},{y}" for x, y in shape.exterior.coords)
    return (
        '<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Placemark><Polygon><outerBoundaryIs>'
        f"<LinearRing><coordinates>{ring}</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>"
        f"{more}</Document></kml>"
    )


def link(target):
    return f"<NetworkLink><Link><href>{target}</href></Link></NetworkLink>"


def write(path, content):
    if isinstance(content, str):
        path.write_text(content)
        return path
    with zipfile.ZipFile(path, "w") as archive:
        for number, (name, inner) in enumerate(content.items()):
            archive.write(write(path.with_name(f"{path.name}-{number}"), inner), name)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("closed-line.geojson", geojson(ONE, LineString(TWO.exterior.coords))),
        ("labels.geojson", geojson(ONE, TWO, Point(6, 5.5), LineString([(0, 0), (1, 0)]))),
        ("two.zip", {"a.geojson": geojson(ONE), "a.kml": kml(TWO), "README.txt": "Two days"}),
        ("linked.kmz", {"doc.kml": kml(ONE, link("files/day%202.kml")), "files/day 2.kml": kml(TWO)}),
        ("nested.zip", {"a.geojson": geojson(ONE), "b.kmz": {"doc.kml": kml(TWO)}}),
    ],
)
def test_all_of_a_file_is_in_the_zone(tmp_path, name, content):
    assert shapely.from_wkb(read_area(write(tmp_path / name, content)).wkb).equals(ONE | TWO)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.geojson", geojson(ONE, LineString([(5, 5), (6, 6)])), "feature 2 .* not closed"),
        ("a.geojson", geojson(ONE, Point(5, 5)), "feature 2 .* a point"),
        ("a.geojson", geojson(ONE, {"type": "Polygon", "coordinates": BROKEN}), "feature 2 .* no shape"),
        ("a.geojson", geojson({"type": "MultiPolygon", "coordinates": [[BROKEN], BROKEN]}), "malformed"),
        ("a.geojson", geojson(box(-170, 0, 170, 10)), "either way"),
        ("a.kml", kml(ONE, "<GroundOverlay><Icon><href>p.png</href></Icon></GroundOverlay>"), "picture"),
        ("a.kml", kml(ONE, link("day2.kml")), "links to day2.kml"),
        ("a.zip", {"a.geojson": geojson(ONE), "more.tif": "II*"}, "more.tif in a.zip"),
        ("a.zip", {"a.geojson": geojson(ONE), "b.geojson": "{"}, "cannot read b.geojson"),
        ("a.zip", {"b.zip": {"c.zip": {"d.zip": {"a.kml": kml(ONE)}}}}, "nested"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(GeocordonError, match=message):
        read_area(write(tmp_path / name, content))


def test_a_band_may_cross_both_meridians(scene):
    lons = [-10, 60, 120, 170, -150]
    band = shapely.Polygon([(lon, -20) for lon in lons] + [(lon, 5) for lon in reversed(lons)])
    zone = polygon(band.__geo_interface__)
    assert [scene.verdict(zone, name) for name in ("Alder", "Date Isles")] == ["inside"] * 2
    assert shapely.from_wkb(zone_wkb(scene.database, zone)).area == pytest.approx(220 * 25)


@pytest.mark.parametrize(("crs", "pole"), [(3413, 1), (3031, -1)])
def test_a_projected_ring_round_a_pole_holds_it_but_not_its_hole(scene, tmp_path, crs, pole):
    cap, hole = Point(400_000, 300_000).buffer(3_000_000), Point(0, 0).buffer(200_000)
    geopandas.GeoDataFrame(geometry=[cap - hole], crs=crs).to_file(tmp_path / "cap.gpkg")
    shape = shapely.from_wkb(zone_wkb(scene.database, read_area(tmp_path / "cap.gpkg")))
    assert shape.geom_type == "MultiPolygon"
    for lon in range(-179, 180, 7):
        assert [shape.contains(Point(lon, pole * lat)) for lat in (50, 75, 89)] == [False, True, False]


def test_sql_refuses_an_edge_that_could_go_either_way(scene):
    with pytest.raises(GeocordonError, match="either way"):
        scene.run("SELECT api.area(ST_MakeEnvelope(-170, 0, 170, 10, 4326))")
