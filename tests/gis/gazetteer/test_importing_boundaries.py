import pytest
from shapely import Polygon, box
from small_world import SOURCE, Draft, iceland, unit
from snapshots import snapshot

from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import find_unit, gazetteer_status, read_country
from geocordon.gis.gazetteer.changes import Options, add_alias, forget_import, import_gazetteer, remove_alias


def row(name, *bounds, level=2, **more):
    return {"shapeName": name, "shapeType": f"ADM{level}", "bounds": bounds, **more}


NORTH = [row("Alderby", 0, 11, 1, 12), row("Birchholm", 1, 11, 2, 12)]
SPLIT = [*NORTH, row("Cedarvik", 0, 10, 0.6, 11), row("Dunmoor", 0.6, 10, 1, 11)]
COMMUNES = [row("Millside", 0, 10, 0.5, 11, level=3), row("Quayside", 0.5, 10, 1, 11, level=3)]


@pytest.fixture
def bring(world, write_layer):
    def bring(rows, name="layer.geojson", **options):
        return import_gazetteer(world, [write_layer(name, *rows)], "IS", Options(**options)).reports[0]

    return bring


def homes(database):
    pack = read_country(database, "IS")
    return {
        row.get("name") or row["postcode"]: row["unit_code"]
        for row in pack.places.to_pylist() + pack.postcodes.to_pylist()
    }


def test_a_matched_unit_takes_the_polygon_and_keeps_its_key_code_and_names(bring, units):
    before = units()["Birchholm, Northmark"]
    report = bring([row("Birchholme District", 1, 11, 2.2, 12)], tolerance_m=40)
    after = units()["Birchholm, Northmark"]
    assert (after.key, after.code, after.native_name) == (before.key, "12", "Birkihólmur")
    assert (after.shape.bounds, after.tolerance_m, after.aliases) == (
        (1, 11, 2.2, 12),
        40,
        ["Birchholme District"],
    )
    assert (report.matched, report.count("not in the file")) == (1, 1)


def test_a_polygon_that_misses_a_known_town_gets_a_tolerance_that_holds_it(bring, units):
    bring([row("Cedarvik", 0.35, 10, 1, 11), row("Alderby", 1, 10, 2, 11)])
    assert units()["Cedarvik, Southmark"].tolerance_m == 11_000
    assert units()["Alderby, Southmark"].tolerance_m == 5000


def test_parents_made_of_their_children_follow_them(bring, units):
    bring([row("Birchholm", 1, 11, 2.2, 12)])
    assert units()["Northmark"].shape.equals(box(0, 11, 2.2, 12))
    assert units()["Iceland"].shape.bounds == (0, 10, 2.2, 12)


def test_namesakes_are_told_apart_by_where_they_lie(bring, units):
    bring([row("Alderby", 1, 9.9, 2, 11), row("Alderby", -0.1, 11, 1, 12)])
    assert units()["Alderby, Southmark"].shape.bounds == (1, 9.9, 2, 11)
    assert units()["Alderby, Northmark"].shape.bounds == (-0.1, 11, 1, 12)


def test_a_name_far_from_its_unit_is_not_attached_to_it(bring, units):
    report = bring([*NORTH, row("Cedarvik", 1.6, 10, 2, 10.4)])
    assert units()["Cedarvik, Southmark"].shape.equals(box(0, 10, 1, 11))
    assert report.count("left out") == 1


def test_the_same_ground_under_another_name_matches_and_says_so(bring, world):
    report = bring([row("Newport", 0, 10, 1, 10.95)])
    assert find_unit(world, "Newport").code == "21"
    assert "  matched: Newport (to Cedarvik, Southmark)" in report.lines()


def test_a_unit_changes_parent_only_where_the_files_names_and_polygons_both_say_so(bring, units):
    cedarvik = [{"adm1_name": "Northmark", "adm2_name": "Cedarvik", "bounds": (0, 10, 1, 11)}]
    bring(cedarvik)
    assert "Cedarvik, Southmark" in units()
    north = Polygon([(0, 10), (1, 10), (1, 11), (2, 11), (2, 12), (0, 12)])
    bring(
        [{"adm1_name": "Northmark", "geometry": north}, {"adm1_name": "Southmark", "bounds": (1, 10, 2, 11)}]
    )
    assert units()["Cedarvik, Northmark"].code == "21"


def test_a_layer_numbered_differently_finds_its_level(bring):
    assert bring([row("Northmark", 0, 11, 2, 12), row("Southmark", 0, 10, 2, 11)]).level == 1


def test_an_unknown_feature_on_a_known_units_ground_does_not_shrink_that_unit(bring, units, world):
    report = bring(SPLIT)
    assert units()["Cedarvik, Southmark"].shape.equals(box(0, 10, 1, 11))
    assert homes(world)["Dunmoor"] == "21"
    assert "  left out: Dunmoor (it lies in Cedarvik, Southmark; --add makes it a unit)" in report.lines()


def test_a_fragment_does_not_replace_a_whole_unit(bring, units):
    bring([*NORTH, row("Cedarvik", 0, 10, 0.2, 10.2)])
    assert units()["Cedarvik, Southmark"].shape.equals(box(0, 10, 1, 11))


def test_an_older_file_does_not_shrink_a_unit_that_has_since_grown(bring, units):
    bring([row("Birchholm", 1, 11, 1.6, 12), row("Oldacre", 1.6, 11, 2, 12)])
    assert units()["Oldacre, Northmark"].shape.equals(box(1.6, 11, 2, 12))
    assert units()["Birchholm, Northmark"].shape.equals(box(1, 11, 2, 12))


def test_add_splits_a_unit_and_moves_what_lies_in_the_new_part(bring, units, world):
    bring(SPLIT, add=True)
    assert units()["Cedarvik, Southmark"].shape.equals(box(0, 10, 0.6, 11))
    assert homes(world) == {"Millbrook": "21", "210": units()["Dunmoor, Southmark"].code}


def test_add_retires_a_unit_that_new_ones_cover_with_all_that_led_to_it(bring, units):
    bring([NORTH[0], row("Eastlea", 1.5, 11, 2, 12), row("Westlea", 1, 11, 1.5, 12)], add=True)
    for chain in ("Birchholm, Northmark", "Fernstead, Birchholm, Northmark", "Oldacre, Northmark"):
        assert units()[chain].retired
        assert units()[chain].heirs == ["Eastlea", "Westlea"]


def test_a_deeper_level_is_added_under_the_units_that_hold_it(bring, units, world):
    assert bring(COMMUNES).added == 2
    mill, quay = (units()[f"{name}, Cedarvik, Southmark"] for name in ("Millside", "Quayside"))
    assert (mill.level, homes(world)) == (3, {"Millbrook": mill.code, "210": quay.code})


def test_part_of_a_deeper_level_gets_a_stand_in_for_the_rest_until_that_comes(bring, units):
    bring(COMMUNES[:1])
    assert not units()["Rest of Cedarvik, Cedarvik, Southmark"].retired
    bring(COMMUNES[1:])
    assert units()["Rest of Cedarvik, Cedarvik, Southmark"].retired


def test_a_town_beside_part_of_a_deeper_level_is_not_drawn_into_it(bring, world):
    bring([row("Hillside", 0, 10, 0.24, 11, level=3)])
    assert homes(world)["Millbrook"] == "21"


def test_a_feature_that_may_be_a_unit_without_a_polygon_waits_for_an_alias(bring, units, world):
    report = bring([*COMMUNES, row("Brackenstead", 1, 11, 2, 11.5, level=3)])
    assert "it may be Fernstead by another name" in report.remarks[0].detail
    add_alias(world, "IS:121", "Brackenstead")
    assert units()["Fernstead, Birchholm, Northmark"].shape.equals(box(1, 11, 2, 11.5))


def test_a_coarser_layer_becomes_the_middle_level_that_a_pack_lacks(bring, units, ship):
    strips = [unit(f"1{n}", 2, "IS-1", f"Strip {n}", (n / 2, 11, n / 2 + 0.5, 12)) for n in range(4)]
    ship(Draft("IS", [SOURCE], [unit("IS-1", 1, "IS", "Northmark"), *strips, unit("19", 2, "IS-1", "Lost")]))
    key = units()["Strip 2, Northmark"].key
    assert bring([row("Strip 0", 0, 11, 1, 12), row("Eastlea", 1, 11, 2, 12)]).added == 2
    moved = units()["Strip 2, Eastlea, Northmark"]
    assert (moved.key, moved.level, units()["Strip 0, Strip 0, Northmark"].code) == (key, 3, "10")
    assert units()["Lost, Northmark"].heirs == ["Northmark"]
    bring([row("Strip 2", 1, 11.2, 1.5, 12, level=3), row("Lost", 1, 11, 1.5, 11.2, level=3)])
    assert (units()["Lost, Eastlea, Northmark"].code, units()["Lost, Eastlea, Northmark"].retired) == (
        "19",
        None,
    )


def test_a_finer_layer_becomes_the_next_level(bring, units, ship):
    ship(Draft("IS", [SOURCE], [unit("IS-1", 1, "IS", "Northmark", (0, 11, 2, 12))]))
    assert (
        bring([row("Northmark", 0, 11, 0.9, 12, level=1), row("Eastlea", 0.9, 11, 2, 12, level=1)]).level == 2
    )
    assert units()["Northmark"].shape.equals(box(0, 11, 2, 12))


def test_areas_below_level_3_become_places(bring, world):
    bring([row("Harbour Quarter", 0.1, 10.1, 0.2, 10.2, level=4)])
    assert homes(world)["Harbour Quarter"] == "21"


def test_a_self_crossing_polygon_is_mended(bring, units):
    bow = Polygon([(0, 10), (1, 10), (1, 11), (-0.1, 11), (-0.1, 11.1), (0, 11.1)])
    bring([{"shapeName": "Cedarvik", "shapeType": "ADM2", "geometry": bow}])
    assert units()["Cedarvik, Southmark"].shape.is_valid
    assert units()["Cedarvik, Southmark"].shape.area == pytest.approx(1.01)


def test_imports_and_aliases_outlive_a_changed_pack_under_the_same_keys(bring, units, world, ship):
    bring(COMMUNES)
    add_alias(world, "Millside", "The Mills")
    add_alias(world, "IS-1", "Nordmark")
    before = units()
    draft = iceland()
    draft.units.append(unit("23", 2, "IS-2", "Elmlea", (2, 10, 3, 11)))
    ship(draft)
    after = units()
    assert after.keys() - before.keys() == {"Elmlea, Southmark"}
    assert all(
        (after[name].key, after[name].retired) == (old.key, old.retired) for name, old in before.items()
    )
    assert (find_unit(world, "The Mills").name, find_unit(world, "Nordmark").code) == ("Millside", "IS-1")


def test_importing_a_file_twice_is_importing_it_once(bring, units, world):
    bring(COMMUNES)
    once = units()
    assert bring(COMMUNES).added == 2
    assert {name: found.key for name, found in units().items()} == {
        name: found.key for name, found in once.items()
    }
    assert len(gazetteer_status(world, ["IS"])[0].sources) == 2


def test_a_forgotten_import_leaves_retired_units_whose_codes_are_never_given_again(bring, units, world):
    forget_import(world, bring([COMMUNES[0] | {"shapeISO": "7"}, COMMUNES[1]]).number)
    assert units()["Millside, Cedarvik, Southmark"].heirs == ["Cedarvik"]
    assert homes(world)["Millbrook"] == "21"
    bring([row("Hillside", 0, 10, 1, 11, level=3, shapeISO="7")])
    assert find_unit(world, "IS:7").name == "Millside"
    assert find_unit(world, "Hillside").code != "7"


def test_a_file_of_another_country_changes_nothing(bring, units, world):
    units()
    before = snapshot(world.url)
    with pytest.raises(GeocordonError, match="Alderby was left out, as it lies outside Iceland"):
        bring([row("Alderby", 50, 11, 51, 12)])
    assert snapshot(world.url) == before


def test_an_alias_is_refused_where_it_would_confuse_and_can_be_removed(world):
    with pytest.raises(GeocordonError, match="already a name of IS:11"):
        add_alias(world, "IS:12", "ALDERBY")
    versions = (
        add_alias(world, "IS:12", "Birch Isle").version,
        remove_alias(world, "IS:12", "birch isle").version,
    )
    assert versions[1] == versions[0] + 1
    with pytest.raises(GeocordonError, match="no region is called"):
        find_unit(world, "Birch Isle")
