"""Schema api, as the read-only role sees it. The map is in tests/scene.py."""

import psycopg
import pytest
from scene import Scene, day, measure

from geocordon.gis.database import read_only_url
from geocordon.gis.incidents import Exemption
from geocordon.gis.matching import Declaration, match_declarations


@pytest.fixture(scope="module")
def ask(databases, bare_template):
    with databases.open(bare_template) as database:
        scene = Scene(database)
        for name in ("Alder", "Birch", "North", "Cedar", "Eastern"):
            scene.site(name, id=name)
        scene.issue(measure("Cedar"))
        scene.issue(
            measure("Alder", ends=day(9)),
            measure("North", "test", "later", starts=day(5), ends=day(19)),
            exemptions=(Exemption("Audited", day(2), firm="Alder"),),
        )
        # As if the first version had been issued last week.
        scene.run("ALTER TABLE geocordon.version DISABLE TRIGGER append_only")
        scene.run("UPDATE geocordon.version SET issued_at = issued_at - interval '7 days' WHERE number = 1")
        match_declarations(database, [Declaration(id="Alder")])
        with psycopg.connect(read_only_url(database), autocommit=True) as connection:
            yield lambda statement, *values: connection.execute(statement, values or None).fetchall()


@pytest.mark.parametrize(
    "zone",
    [
        "'XL:11'",
        "ARRAY['xl:11', 'YL']",
        "api.without(api.region('XL-N'), api.region('XL:12'))",
        "api.all_of(api.region('XL-N'), api.any_of(api.region('XL:11'), api.circle(50, 50, 1)))",
    ],
)
def test_units_are_screened_by_code(ask, zone):
    assert dict(ask(f"SELECT id, verdict FROM api.screen({zone})")) == {
        "Alder": "inside",
        "North": "undetermined",
    }


@pytest.mark.parametrize(
    "zone",
    [
        "api.circle(1.5, 0.5, 10)",
        "ST_MakeEnvelope(0.2, 1.2, 0.4, 1.4)",
        "ST_Transform(ST_MakeEnvelope(0.2, 1.2, 0.4, 1.4, 4326), 3857)",
        "ST_Buffer(ST_Point(0.5, 1.5, 4326)::geography, 9000)",
        "ST_Point(0.5, 1.5, 4326)",
        "'LINESTRING Z (0.2 1.2 5, 0.4 1.4 5)'::geometry",
        "'CURVEPOLYGON(CIRCULARSTRING(0.2 1.5, 0.4 1.5, 0.2 1.5))'::geometry",
        "'GEOMETRYCOLLECTION(POINT(0.5 1.5), POLYGON((50 50, 51 50, 51 51, 50 50)))'::geometry",
    ],
)
def test_any_geometry_is_a_zone(ask, zone):
    assert dict(ask(f"SELECT id, verdict FROM api.screen({zone})")) == dict.fromkeys(
        ["Alder", "North"], "undetermined"
    )


def test_a_buffer_across_the_antimeridian_is_a_zone(ask):
    zone = "ST_Buffer(ST_Point(180, -16.75, 4326)::geography, 90000)"
    assert ask(f"SELECT id, verdict FROM api.screen({zone})") == [("Eastern", "inside")]


@pytest.mark.parametrize(
    "zone",
    [
        "'XL:99'",
        "NULL::text",
        "NULL::jsonb",
        "ARRAY[]::text[]",
        "'POLYGON EMPTY'::geometry",
        "ST_MakeEnvelope(500000, 4000000, 510000, 4010000)",
        "api.circle(141, 37, 10)",
        "api.without(api.region('XL'), NULL)",
        "'XL', ARRAY['nobody']",
    ],
)
def test_a_zone_that_means_nothing_is_an_error_and_not_an_empty_list(ask, zone):
    with pytest.raises(psycopg.errors.RaiseException):
        ask(f"SELECT * FROM api.screen({zone})")


def test_the_list_of_a_day_is_the_version_and_the_actions_of_that_day(ask):
    def on(offset):
        return dict(ask("SELECT id, action_in_force FROM api.affected_on(%s)", day(offset)))

    assert on(-8) == {}
    assert on(-7) == on(-1) == {"Cedar": "ban"}
    assert on(0) == {"Alder": "exempt", "North": "ban", "Birch": None}
    assert on(3) == {"Alder": "ban", "North": "ban", "Birch": None}
    assert on(9) == {"Alder": "ban", "North": "ban", "Birch": "test"}
    assert on(10) == dict.fromkeys(["Alder", "North", "Birch"], "test")
    assert on(20) == dict.fromkeys(["Alder", "North", "Birch"])
    assert dict(ask("SELECT id, action_in_force FROM api.affected")) == on(0)


def test_units_are_found_by_name_by_point_and_in_a_flat_hierarchy(ask):
    assert ask("SELECT region FROM api.find_units(' Óld-West')") == [("XL:91",)]
    assert ask("SELECT name FROM api.find_units('xl-pt')") == [("Port",)]
    assert ask("SELECT name FROM api.units_at(1.5, 0.2)") == [("Xland",), ("North",), ("Alder",)]
    flat = ask("SELECT level1, level2, level3 FROM api.hierarchy WHERE region = 'XL:121'")
    assert flat == [("North", "Birch", "Fern")]


def test_each_view_has_a_comment_a_unique_integer_key_and_at_most_one_typed_geometry(ask):
    views = dict(
        ask(
            "SELECT relname, obj_description(oid) FROM pg_class"
            " WHERE relnamespace = 'api'::regnamespace AND relkind = 'v'"
        )
    )
    assert {"units", "manufacturers", "zones", "affected"} <= views.keys()
    for view, comment in views.items():
        keys = [key for (key,) in ask(f"SELECT key FROM api.{view}")]
        assert comment
        assert len(set(keys)) == len(keys) > 0
        assert all(isinstance(key, int) for key in keys)
    layers = ask("SELECT f_table_name, type, srid FROM geometry_columns WHERE f_table_schema = 'api'")
    assert sorted(name for name, _, _ in layers) == sorted(
        views.keys() - {"candidates", "versions", "audit", "checks"}
    )
    assert {(kind, srid) for _, kind, srid in layers} == {("POINT", 4326), ("MULTIPOLYGON", 4326)}


def test_each_geometry_can_be_searched_by_an_index(ask):
    ask("SELECT set_config('enable_seqscan', 'off', false)")
    for (view,) in ask("SELECT f_table_name FROM geometry_columns WHERE f_table_schema = 'api'"):
        plan = ask(f"EXPLAIN SELECT key FROM api.{view} WHERE geom && ST_MakeEnvelope(0, 0, 1, 1, 4326)")
        assert any("Index Cond" in line and "&&" in line for (line,) in plan), view


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE api.units SET name = 'x'",
        "DELETE FROM api.audit",
        "SELECT FROM geocordon.site",
        "CREATE TABLE api.mine ()",
    ],
)
def test_the_role_cannot_write_or_leave_schema_api(ask, statement):
    ask("SELECT set_config('default_transaction_read_only', 'off', false)")
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        ask(statement)
