"""Zones as people write them, and their limits."""

import contextlib
import json
import zipfile

import geopandas
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones import (
    Circle,
    Exclusion,
    Intersection,
    Ring,
    Union,
    build_zone,
    count,
    polygon,
    read_area,
)
from geocordon.gis.zones.expression import MAX_DEPTH, MAX_SHAPES, MAX_VERTICES
from geocordon.gis.zones.syntax import KEYS, parse_circle, parse_ring

SQUARE = shapely.box(140, 37, 141, 38)


@pytest.mark.parametrize(
    "text",
    [
        "-37.5,141,30",
        " -37.5, 141.0, 30 km",
        "37.5°S,141°E,30km",
        "\u221237.5,+141,30.",
        "－３７.５，１４１，３０",
    ],
)
def test_a_circle_is_read_as_people_type_it(text):
    assert parse_circle(text) == Circle(-37.5, 141, 30)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("141.03,37.42,30", "latitude comes first"),
        ("37,42,141,03,30", "LAT,LON,KM"),
        ("37.42,141.03", "LAT,LON,KM"),
        ("37.42,141.03,300m", "LAT,LON,KM"),
        ("37 25,141 02,30", "LAT,LON,KM"),
        ("37.42E,41.03N,30", "LAT,LON,KM"),
        ("nan,141,30", "LAT,LON,KM"),
        ("-37N,141,30", "negative"),
        ("37,141,0", "above 0"),
        ("37,141,30000", "at most 5,000 km"),
    ],
)
def test_a_circle_that_could_be_misread_is_refused(text, message):
    with pytest.raises(GeocordonError, match=message):
        parse_circle(text)


def test_a_ring_has_its_inner_radius_first():
    assert [parse_ring(f"1,2,{inner},30") for inner in (20, 0)] == [Ring(1, 2, 20, 30), Circle(1, 2, 30)]
    with pytest.raises(GeocordonError, match="inner radius"):
        parse_ring("1,2,30,20")


@given(st.text() | st.text("0123456789.,+- nsewkm°"))
def test_any_text_is_a_circle_or_a_refusal(text):
    with contextlib.suppress(GeocordonError):
        assert 0 < parse_circle(text).km <= 5000


texts = st.sampled_from(["IS", "IS-1", "IS:12", "Alderby", "Oldacre", "11,1,50", "11,1,5,50"]) | st.text(
    max_size=20
)
specs = st.recursive(
    texts | st.integers() | st.none(),
    lambda parts: (
        st.lists(parts, max_size=3) | st.dictionaries(st.sampled_from([*KEYS, "regoin"]), parts, max_size=3)
    ),
    max_leaves=6,
)


def test_any_table_is_a_zone_that_can_be_screened_or_a_refusal(world, tmp_path):
    @given(st.dictionaries(st.sampled_from(KEYS), texts | specs, min_size=1, max_size=2))
    def check(spec):
        try:
            zone = build_zone(world, spec, tmp_path)
        except GeocordonError:
            return
        assert count(world, zone).total == 0

    check()


def test_parts_are_joined_then_cut_then_excluded(world):
    zone = build_zone(
        world, {"region": ["IS-1", "IS:21"], "within": {"circle": "1,2,3"}, "except": {"region": "IS:12"}}
    )
    assert isinstance(zone, Exclusion)
    assert isinstance(zone.zone, Intersection)
    assert [part.code for part in zone.zone.parts[0].parts] == ["IS-1", "IS:21"]
    assert (zone.zone.parts[1], zone.without.code) == (Circle(1, 2, 3), "IS:12")


def test_several_within_parts_mean_any_of_them_and_a_list_of_tables_is_refused(world):
    zone = build_zone(world, {"region": "IS", "within": {"circle": ["1,2,3", "4,5,6"]}})
    assert zone.parts[1] == Union((Circle(1, 2, 3), Circle(4, 5, 6)))
    with pytest.raises(GeocordonError, match="any of them or all of them"):
        build_zone(world, {"region": "IS", "within": [{"circle": "1,2,3"}, {"circle": "4,5,6"}]})


@pytest.mark.parametrize(
    ("name", "crs"),
    [("a.geojson", 4326), ("a.gpkg", 32654), ("a.shp", 6677), ("a.kml", 4326), ("a.zip", 3857)],
)
def test_an_area_is_read_from_any_format_in_any_coordinate_system(tmp_path, name, crs):
    frame = geopandas.GeoDataFrame(geometry=[SQUARE.segmentize(0.01)], crs=4326).to_crs(crs)
    frame.to_file(tmp_path / name.replace(".zip", ".shp"), driver="KML" if name == "a.kml" else None)
    if name.endswith(".zip"):
        parts = list(tmp_path.iterdir())
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for part in parts:
                archive.write(part, f"folder/{part.name}")
    assert (shapely.from_wkb(read_area(tmp_path / name).wkb) ^ SQUARE).area < 1e-5


def test_every_layer_of_a_file_is_in_the_zone(tmp_path):
    for layer, shape in {"a": SQUARE, "b": shapely.box(0, 0, 1, 2), "labels": shapely.Point(0.5, 1)}.items():
        geopandas.GeoDataFrame(geometry=[shape], crs=4326).to_file(tmp_path / "a.gpkg", layer=layer)
    assert shapely.from_wkb(read_area(tmp_path / "a.gpkg").wkb).area == 3


def test_overlapping_and_self_crossing_polygons_keep_all_their_area():
    bow_tie = shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])
    shapes = shapely.GeometryCollection([bow_tie, SQUARE, shapely.box(140.5, 37, 141.5, 38)])
    assert shapely.from_wkb(polygon(shapes.__geo_interface__).wkb).area == 2 + 1.5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("not a map", "cannot read"),
        (shapely.to_geojson(shapely.Point(1, 2)), "no polygon"),
        (shapely.to_geojson(shapely.box(37, 140, 38, 141)), "longitude and latitude"),
        (json.dumps({"type": "FeatureCollection", "features": []}), "no polygon"),
    ],
)
def test_a_file_that_gives_no_area_is_refused(tmp_path, content, message):
    (tmp_path / "a.geojson").write_text(content)
    with pytest.raises(GeocordonError, match=message):
        read_area(tmp_path / "a.geojson")


def test_zones_past_the_limits_are_refused():
    with pytest.raises(GeocordonError, match="500,000 vertices"):
        polygon(json.loads(shapely.to_geojson(SQUARE.segmentize(3.9 / MAX_VERTICES))))
    with pytest.raises(GeocordonError, match="200 rings"):
        Union(tuple(Ring(0, 0, 0.5, km + 1) for km in range(MAX_SHAPES + 1)))
    spec = {"circle": "1,2,3"}
    for _ in range(MAX_DEPTH):
        spec = {"any": spec}
    with pytest.raises(GeocordonError, match="nesting"):
        build_zone(None, spec)
