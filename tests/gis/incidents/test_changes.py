"""Pending changes, and the differences between versions. The map is in tests/scene.py."""

from scene import UNITS, day, measure

from geocordon.gis.incidents import (
    Exemption,
    Plan,
    ProductMapping,
    amend,
    diff,
    get_incident,
    issued,
    may_be_behind,
    pending,
)
from geocordon.gis.zones import Circle


def causes(found):
    return sorted((change.id, change.change, change.cause) for change in found.changes)


def test_changes_to_the_register_are_pending_with_their_causes_until_they_are_issued(scene):
    sites = {id: scene.site("Alder", id=id) for id in ("gone", "moved", "renamed", "reviewed", "same")}
    sites["redone"] = scene.site("Cedar", id="redone")
    scene.issue(measure("Alder"))
    first = issued(scene.database, "spill")
    assert pending(scene.database, "spill").changes == []
    assert not may_be_behind(scene.database, first)

    scene.site("Alder", id="new")
    scene.site("Alder", id="foreign", register="second")
    scene.site("Cedar", id="moved")
    scene.move(sites["moved"], "Alder", presence="former")
    scene.move(sites["gone"], "Alder", presence="removed")
    scene.move(sites["reviewed"], "North", decision_key=1)
    scene.move(sites["redone"], "Alder")
    scene.run("UPDATE geocordon.site SET name = 'Other' WHERE key = :key", key=sites["renamed"])
    expected = [
        ("foreign", "added", "new register"),
        ("gone", "removed", "left the register"),
        ("moved", "removed", "address changed"),
        ("new", "added", "new in the register"),
        ("redone", "added", "verified again with a new model or entry"),
        ("renamed", "changed", "register entry changed"),
        ("reviewed", "changed", "review"),
    ]
    assert causes(pending(scene.database, "spill")) == expected
    assert issued(scene.database, "spill") == first
    assert may_be_behind(scene.database, first)

    scene.issue()
    assert pending(scene.database, "spill").changes == []
    scene.move(sites["redone"], "Cedar", decision_key=2)
    assert causes(diff(scene.database, "spill", new=2)) == expected


def test_a_changed_zone_gives_additions_removals_and_changed_verdicts(scene):
    for name in ("Alder", "Birch", "Fern", "Cedar"):
        scene.site(name, id=name)
    scene.issue(measure("North"))
    draft = Plan((measure("Fern"), measure("Cedar", name="south")))
    amend(scene.database, "spill", draft, get_incident(scene.database, "spill").revision)
    found = diff(scene.database, "spill")
    assert [(each.id, each.old_verdict, each.verdict) for each in found.changes] == [
        ("Cedar", "outside", "inside"),
        ("Alder", "inside", "outside"),
        ("Birch", "inside", "undetermined"),
    ]
    assert found.summary == "1 added, 1 removed, 1 changed"
    assert [line[:9] for line in found.plan_changes] == ["- measure", "+ measure", "+ measure"]
    assert pending(scene.database, "spill").changes == []


def test_each_part_of_a_plan_is_named_as_a_cause(scene):
    scene.site("Alder", id="a", products="Sake")
    scene.site("Birch", id="b")
    rice = {"products": ("rice",)}
    scene.issue(measure("Alder", **rice))
    scene.issue(measure("North", **rice))
    scene.issue(measure("North", "test", **rice))
    extras = {"exemptions": (Exemption("Audited", day(9), firm="b"),)}
    scene.issue(measure("North", "test", **rice), mappings=(ProductMapping("Sake", "rice", False),), **extras)
    assert [causes(diff(scene.database, "spill", new=number)) for number in (1, 2, 3, 4)] == [
        [("a", "added", "first list")],
        [("b", "added", "zone changed")],
        [("a", "changed", "measure amended"), ("b", "changed", "measure amended")],
        [("a", "changed", "product mapping"), ("b", "changed", "exemption changed")],
    ]


def test_a_new_boundary_is_a_pending_change(scene):
    scene.site("Alder", id="a")
    scene.issue(measure("Xland", "test"), measure(Circle(1.5, 2.5, 20), name="core"))
    scene.run(
        "UPDATE geocordon.unit SET boundary = ST_Scale(boundary, 3, 1) WHERE key = :key",
        key=UNITS["Alder"]["key"],
    )
    assert causes(pending(scene.database, "spill")) == [("a", "changed", "gazetteer changed")]
