from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pyarrow.parquet as pq
import pytest
import shapely

from geocordon.data.builders.records import BuildError, Draft, Source
from geocordon.data.builders.writing import write_pack
from geocordon.data.records import Place, Postcode, Unit

MAP = Source("map", "A map", "2020", "CC0", "Nobody", tolerance_m=500)


def county(code, west, parent="FR-N"):
    return Unit(code, 2, parent, code, geometry=shapely.box(west, 45, west + 1, 46), boundary_set="map")


def draft(*others, country="FR", **lists):
    units = [Unit("FR-N", 1, country, "North"), county("West", 1), county("East", 2), *others]
    return Draft(country, [MAP], units, **lists)


def written(folder, draft):
    write_pack(draft, folder)
    return {row["code"]: row for row in pq.read_table(folder / draft.country / "units.parquet").to_pylist()}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_parent_without_a_polygon_is_the_union_of_its_children(tmp_path):
    north = written(tmp_path, draft())["FR-N"]
    assert shapely.from_wkb(north["geometry"]).equals(shapely.box(1, 45, 3, 46))
    assert (north["boundary_origin"], north["tolerance_m"]) == ("children", 500)


def test_a_child_without_a_polygon_borrows_its_parents_and_says_so(tmp_path):
    units = written(tmp_path, draft(Unit("New", 2, "FR-N", "New")))
    assert (units["New"]["boundary_origin"], units["New"]["geometry"]) == ("parent", None)
    assert units["New"]["radius_km"] == units["FR-N"]["radius_km"]


def test_a_retired_unit_without_a_polygon_has_the_circle_of_its_successors(tmp_path):
    old = Unit("Old", 2, "FR-N", "Old", retired=date(2010, 1, 1), successors=["East"])
    assert written(tmp_path, draft(old))["Old"]["lon"] == pytest.approx(2.5, abs=0.01)


def test_the_same_draft_in_any_order_gives_the_same_bytes(tmp_path):
    places = [Place("Ash", "town", "West"), Place("Elm", "town", "East")]
    backwards = draft(places=places[::-1])
    backwards.units.reverse()
    write_pack(draft(places=places), tmp_path / "one")
    write_pack(backwards, tmp_path / "two")
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_builds_that_run_at_once_all_reach_the_catalogue(tmp_path):
    countries = ["AT", "BE", "DE", "ES", "FR", "IT", "NL", "PT"]
    with ThreadPoolExecutor(len(countries)) as pool:
        list(pool.map(lambda country: write_pack(draft(country=country), tmp_path), countries))
    assert pq.read_table(tmp_path / "catalogue.parquet")["country"].to_pylist() == countries


def far_child():
    return Unit("Far", 3, "West", "Far", geometry=shapely.box(9, 45, 10, 46), boundary_set="map")


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (draft(county("West", 3)), "the code West is used 2 times"),
        (draft(county("Lost", 3, parent="FR-X")), "Lost has no parent"),
        (draft(far_child()), "Far lies outside its parent West"),
        (draft(Unit("Old", 2, "FR-N", "Old", retired=date(2010, 1, 1))), "retirement date and successors"),
        (draft(Unit("Old", 2, "FR-N", "Old", retired=date(2010, 1, 1), successors=["X"])), "has a successor"),
        (draft(Unit("Odd", 2, "FR-N", "Odd", geometry=shapely.box(3, 45, 4, 46))), "without a source"),
        (draft(postcodes=[Postcode("75001", "Nowhere")]), "unknown unit Nowhere"),
        (draft(places=[Place("Ash", "", "West")]), "Ash has no kind"),
    ],
)
def test_a_draft_that_fails_a_check_leaves_the_old_pack_alone(tmp_path, broken, message):
    write_pack(draft(), tmp_path)
    before = contents(tmp_path)
    with pytest.raises(BuildError, match=message):
        write_pack(broken, tmp_path)
    assert contents(tmp_path) == before
