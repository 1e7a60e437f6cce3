from datetime import date

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from geocordon.data.builders.records import BuildError, Source
from geocordon.data.builders.territory import pass_to_successors
from geocordon.data.builders.tolerance import measure_tolerance
from geocordon.data.geometry import circle_around, circle_holding, merge, metres_between, tidy
from geocordon.data.records import Unit

MAP = Source("map", "A map", "2020", "CC0", "Nobody", tolerance_m=500)
OFFSETS = st.lists(st.tuples(st.floats(-3, 3), st.floats(-3, 3)), min_size=3, max_size=12)


def square(code, west=0):
    return Unit(code, 2, "XX", code, geometry=shapely.box(west, 0, west + 1, 1), boundary_set="map")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.floats(-180, 180), st.floats(-70, 70), OFFSETS)
def test_a_circle_holds_its_points_and_stays_small_even_across_the_antimeridian(lon, lat, offsets):
    points = np.add(offsets, (lon, lat))
    points[:, 0] = (points[:, 0] + 180) % 360 - 180
    circle = circle_around(shapely.multipoints(points))
    assert metres_between(circle.lon, circle.lat, *points.T).max() <= circle.radius_km * 1000 + 1
    assert circle.radius_km < 480


@settings(derandomize=True, deadline=None, max_examples=40)
@given(OFFSETS)
def test_any_scribble_is_tidied_into_a_valid_multipolygon(corners):
    tidied = tidy(shapely.Polygon([*corners, corners[0]]))
    assert tidied.is_valid
    assert tidied.geom_type == "MultiPolygon"


def test_a_circle_for_most_of_the_weight_leaves_out_a_remote_hamlet_but_not_a_remote_city():
    lon, lat = np.array([0, 0.1, 0.2, 3]), np.zeros(4)
    assert circle_holding(lon, lat, np.array([100, 100, 100, 1]), 0.99, margin_km=5).radius_km < 20
    assert circle_holding(lon, lat, np.array([100, 100, 100, 50]), 0.99, margin_km=5).radius_km > 160


def test_merging_closes_slivers_and_keeps_enclaves():
    sliver, enclave = shapely.box(0.1, 0.1, 0.101, 0.9), shapely.box(0.4, 0.4, 0.6, 0.6)
    merged = merge([shapely.box(0, 0, 1, 1) - sliver - enclave])
    assert merged.contains(sliver.centroid)
    assert not merged.contains(enclave.centroid)


def test_one_far_town_widens_its_own_units_tolerance_and_a_stray_one_does_not():
    units = [square("A"), square("B", 1), square("C", 2)]
    points = {"A": [(0.5, 0.5)] * 300, "B": [(1.5, 1.03)], "C": [(2.5, 2.0)]}
    assert measure_tolerance(MAP, units, points, stray_m=10_000).tolerance_m == 500
    assert [unit.tolerance_m for unit in units] == [None, 4200, None]


def test_the_sets_tolerance_grows_when_many_towns_lie_outside():
    points = {"A": [(0.5, 0.5)] * 90 + [(0.5, 1.01)] * 10}
    assert measure_tolerance(MAP, [square("A")], points, stray_m=10_000).tolerance_m == 1200


def test_a_polygon_far_from_all_its_towns_is_refused():
    points = {"A": [(0.5, 0.5)] * 100, "B": [(5.5, 0.5)] * 3}
    with pytest.raises(BuildError, match="polygon from map of B"):
        measure_tolerance(MAP, [square("A"), square("B", 1)], points, stray_m=10_000)


@pytest.mark.parametrize(("successors", "origin"), [(["A"], "own"), (["A", "B"], "predecessors")])
def test_a_sole_successor_owns_the_old_polygon_and_several_only_borrow_it(successors, origin):
    units = {"A": square("A"), "B": Unit("B", 2, "XX", "B"), "Old": square("Old", 1)}
    units["Old"].retired, units["Old"].successors = date(2020, 1, 1), successors
    pass_to_successors(units)
    assert (units["A"].geometry.area, units["A"].boundary_origin) == (2, origin)
