"""What an import does to the registers, and what holds after any import."""

import random
from itertools import pairwise

import pytest
from shapely import box

from geocordon.data.pack import read_pack
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import versions
from geocordon.gis.gazetteer.changes import add_alias, import_gazetteer
from geocordon.gis.gazetteer.imports.layer import Feature, Layer, Parent
from geocordon.gis.gazetteer.imports.replay import replay
from geocordon.gis.progress import silent
from geocordon.gis.registers import import_register, search_sites
from geocordon.gis.zones import VERDICTS, Circle, screen

NAMES = [
    "Northmark",
    "Southmark",
    "Alderby",
    "Birchholm",
    "Cedarvik",
    "Fernstead",
    "Oldacre",
    "Dunmoor",
    "Elm",
]


@pytest.fixture
def register(world, tmp_path):
    def register(*addresses):
        rows = [f'{at},Maker {at},"{address}",Iceland' for at, address in enumerate(addresses, 1)]
        (tmp_path / "makers.csv").write_text("\n".join(["id,name,address,country", *rows]))
        import_register(world, tmp_path / "makers.csv")

    return register


def verdicts(database, zone):
    return [
        row.verdict for row in sorted(screen(database, zone, verdicts=VERDICTS).rows, key=lambda row: row.id)
    ]


def test_sites_are_verified_again_and_screened_by_the_new_polygons(world, register, write_layer):
    register("4 Dock Road, Quayside, Cedarvik, Southmark", "9 Weir Road, Hillside, Cedarvik, Southmark")
    around_quayside, before = Circle(10.1, 0.9, 30), versions(world)
    assert verdicts(world, around_quayside) == ["undetermined", "undetermined"]
    shapes = {
        "Quayside": box(0.8, 10, 1, 10.2),
        "Hillside": box(0, 10, 0.4, 11),
        "Moor": box(0.4, 10.2, 1, 11),
    }
    path = write_layer("communes.gpkg", *({"adm3_name": name, "geometry": shapes[name]} for name in shapes))
    assert import_gazetteer(world, [path], "Iceland").reverified == 2
    assert verdicts(world, around_quayside) == ["inside", "outside"]
    assert versions(world)["IS"] != before["IS"]
    assert audit.entries(world, "IS")[0].detail["change"] == "import communes.gpkg"


def test_an_alias_resolves_the_sites_that_use_it(world, register):
    register("4 Dock Road, Tamarack Sound")
    assert search_sites(world)[0].status == "unresolved"
    add_alias(world, "IS:21", "Tamarack Sound")
    assert "Cedarvik" in search_sites(world)[0].standard_address


def test_only_an_approver_changes_the_gazetteer(world):
    with pytest.raises(GeocordonError, match="needs approver"):
        add_alias(world, "IS:21", "Tamarack Sound", Actor("bo", Role.ANALYST, signed_in=True))


def random_layer(dice, number):
    """Return some cells of an uneven grid over Iceland, under names that are mostly its units'."""
    across, up = (sorted({0, 2, *(dice.randrange(1, 8) / 4 for _ in range(dice.randrange(4)))}) for _ in "xy")
    level, content = dice.randint(1, 3), dice.choice(["boundaries", "boundaries", "names"])
    features = [
        Feature(
            dice.choice(NAMES),
            code=dice.choice(["", "", "11", "IS-2", str(dice.randrange(99))]),
            parents=[Parent(above, dice.choice(NAMES[: above * 3]), "") for above in range(1, level)]
            * dice.randrange(2),
            geometry=box(west, 10 + south, east, 10 + north) if content == "boundaries" else None,
        )
        for west, east in pairwise(across)
        for south, north in pairwise(up)
        if dice.random() < 0.85
    ]
    return Layer("grid", content, level, features, tolerance_m=100, add=dice.random() < 0.4, number=number)


def test_any_layers_leave_a_sound_hierarchy_with_every_unit_town_and_postcode(ship):
    pack = read_pack("IS")
    for seed in range(200):
        dice = random.Random(seed)
        layers = [random_layer(dice, number) for number in range(dice.randint(1, 3))]
        result, reports = replay(pack, layers, {}, {}, silent)
        units = {unit["code"]: unit for unit in result.units.to_pylist()}
        assert len(units) == result.units.num_rows and units.keys() >= set(pack.units["code"].to_pylist()), (
            seed
        )
        for unit in units.values():
            parent = units[unit["parent_code"] or "IS"]
            assert not unit["level"] or parent["level"] < unit["level"] <= 3, seed
            assert unit["retired"] or not parent["retired"], seed
            assert bool(unit["retired"]) == bool(unit["successors"]), seed
            assert not any(units[code]["retired"] for code in unit["successors"]), seed
        for table in (result.places, result.postcodes):
            assert table.num_rows and not any(
                units[code]["retired"] for code in table["unit_code"].to_pylist()
            ), seed
        for report in reports:
            assert report.matched + report.added + report.count("left out") == report.features, seed
