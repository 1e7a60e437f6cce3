from concurrent.futures import ThreadPoolExecutor

from small_world import iceland, unit
from sqlalchemy import text

from geocordon.data.pack import read_pack, unit_key
from geocordon.gis.gazetteer import find_unit, load_countries, pack_digests, read_country


def units_by_code(database):
    return {row["code"]: row for row in read_country(database, "IS").units.to_pylist()}


def test_a_loaded_country_reads_back_as_its_pack(world):
    assert load_countries(world, ["IS", "ZZ"]) == {"IS": pack_digests()["IS"]}
    stored, shipped = read_country(world, "IS"), read_pack("IS")
    assert (
        stored.units.drop_columns("geometry").to_pylist()
        == shipped.units.drop_columns("geometry").to_pylist()
    )
    assert (stored.places, stored.postcodes) == (shipped.places, shipped.postcodes)


def test_a_country_that_several_load_at_once_is_loaded_once(world):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda codes: load_countries(world, codes), [["IS", "US"], ["US", "IS"]] * 2))
    assert all(result == results[0] for result in results)
    with world.begin() as connection:
        assert connection.scalar(text("SELECT count(*) FROM geocordon.gazetteer_version")) == 2
        assert connection.scalar(text("SELECT count(*) FROM geocordon.place")) == 1


def test_a_territory_hangs_under_its_country_though_that_is_not_loaded(world):
    assert find_unit(world, "HK-1").path == (
        unit_key("CN", "CN"),
        unit_key("HK", "HK"),
        unit_key("HK", "HK-1"),
    )


def test_a_unit_without_a_polygon_points_to_its_nearest_ancestors(world):
    load_countries(world, ["IS"])
    with world.begin() as connection:
        borrowed = connection.scalar(text("SELECT boundary_key FROM geocordon.unit WHERE code = '121'"))
    assert borrowed == unit_key("IS", "12")


def test_a_changed_pack_updates_units_under_their_keys(world, ship):
    before = find_unit(world, "IS:12")
    draft = iceland()
    draft.units[3].name = "Birchwood"
    ship(draft)
    after = find_unit(world, "IS:12")
    assert (after.key, after.name) == (before.key, "Birchwood")
    assert find_unit(world, "IS:121").chain == "Fernstead, Birchwood, Northmark, Iceland"
    assert load_countries(world, ["IS"]) == {"IS": pack_digests()["IS"]}
    assert read_country(world, "IS").places.num_rows == 1


def test_a_unit_that_a_pack_drops_is_retired_to_those_that_cover_it(world, ship):
    load_countries(world, ["IS"])
    draft = iceland()
    draft.units = [kept for kept in draft.units if kept.code not in ("22", "121")]
    draft.units += [
        unit("23", 2, "IS-2", "Dunmoor", (1, 10, 1.6, 11)),
        unit("24", 2, "IS-2", "Elmlea", (1.6, 10, 2, 11)),
    ]
    ship(draft)
    assert load_countries(world, ["IS"])["IS"] != pack_digests()["IS"]
    units = units_by_code(world)
    assert (units["22"]["successors"], units["121"]["successors"]) == (["23", "24"], ["12"])
    assert find_unit(world, "IS:22").retired

    ship(iceland())
    assert not find_unit(world, "IS:22").retired
    assert units_by_code(world)["23"]["successors"] == ["22"]
