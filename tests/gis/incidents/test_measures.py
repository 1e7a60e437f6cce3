"""What measures, products and exemptions come to for a site. The map is in tests/scene.py."""

import pytest
from scene import UNITS, at, day, measure, region

from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Exemption, Plan, ProductMapping, judge_places, preview, unmatched_products
from geocordon.gis.incidents.products import ProductMatcher
from geocordon.gis.resolver import Candidate
from geocordon.gis.zones import Circle


def test_the_strictest_measure_wins_and_all_are_shown(scene):
    scene.site("Alder", id="a")
    scene.site("Birch", id="b")
    scene.site("Cedar", id="c")
    rows = scene.rows(measure("North", "monitor", "wide"), measure("Alder", "ban", "core"))
    assert {id: row.action for id, row in rows.items()} == {"a": "ban", "b": "monitor"}
    assert rows["a"].measures.index("core: ban") < rows["a"].measures.index("wide: monitor")


def test_a_site_is_never_called_inside_for_an_action_that_only_may_reach_it(scene):
    scene.site("North", id="n")
    row = scene.rows(measure("North", "test", "wide"), measure("Alder", "ban", "core"))["n"]
    assert (row.action, row.verdict) == ("ban", "undetermined")
    assert f"wide: test all products from {day(-30)} (inside" in row.measures


def test_an_ended_measure_lists_nobody_and_a_coming_one_gives_its_date(scene):
    scene.site("Alder", id="a")
    scene.site("Birch", id="b")
    scene.site("Cedar", id="c")
    rows = scene.rows(
        measure("Alder", name="past", ends=day(-1)),
        measure("Birch", name="closing", ends=day(0)),
        measure("Cedar", name="coming", starts=day(5)),
    )
    assert {id: (row.effective_from, row.effective_until) for id, row in rows.items()} == {
        "b": (day(-30), day(0)),
        "c": (day(5), None),
    }


def test_a_site_keeps_its_first_day_when_the_zone_widens(scene):
    scene.site("Alder", id="a")
    scene.site("Birch", id="b")
    rows = scene.rows(measure("Alder", ends=day(-11)), measure("North", starts=day(-10)))
    assert (rows["a"].effective_from, rows["b"].effective_from) == (day(-30), day(-10))


def test_periods_of_one_measure_may_not_overlap():
    with pytest.raises(GeocordonError, match="two measures named main"):
        Plan((measure("Alder", ends=day(0)), measure("Birch", starts=day(0))))


@pytest.mark.parametrize(
    ("text", "products", "match"),
    [
        ("SHRIMP & PRAWNS", ["Fishery products"], "yes"),
        ("Frozen prawn", ["shrimp"], "yes"),
        ("Tea; sea salts", ["sea salt", "seaweed"], "yes"),
        ("수산물", ["fishery products"], "yes"),
        ("", [], "yes"),
        ("Biscuits", ["food"], "yes"),
        ("Biscuits", ["fishery products"], "unknown"),
        ("Steak", ["tea"], "unknown"),
        ("", ["rice"], "unknown"),
        ("Sake", ["rice"], "no"),
        ("RICE PAPER LANTERNS", ["rice"], "no"),
        ("Sake; Crackers", ["rice"], "unknown"),
        ("Sake", ["rice", "tea"], "unknown"),
        ("Sake; Mochi", ["rice"], "yes"),
    ],
)
def test_words_can_say_yes_but_only_a_mapping_says_no(text, products, match):
    rulings = [("sake", "rice", False), ("Rice paper lantern", "rice", False), ("mochi", "Rice", True)]
    assert ProductMatcher(ProductMapping(*ruling) for ruling in rulings).match(text, products) == match


def test_products_never_take_a_firm_off_the_list(scene):
    for id, products in {"fish": "Tuna", "sake": "Sake", "odd": "Surf snacks"}.items():
        scene.site("Alder", id=id, products=products)
    plan = Plan(
        (measure("North", products=("seafood",)),), mappings=(ProductMapping("sake", "seafood", False),)
    )
    listing = preview(scene.database, "unsaved", plan)
    assert {row.id: row.product_match for row in listing.rows} == {
        "fish": "yes",
        "sake": "no",
        "odd": "unknown",
    }
    assert unmatched_products(listing) == [("Surf snacks", 1)]


def test_a_measure_that_is_ruled_not_to_match_gives_way_to_a_milder_one(scene):
    scene.site("Alder", id="a", products="Sake")
    measures = measure("North", products=("seafood",)), measure("North", "test", "all")
    assert scene.rows(*measures, mappings=(ProductMapping("Sake", "seafood", False),))["a"].action == "test"


def test_a_mapping_to_a_product_that_no_measure_names_is_refused(scene):
    with pytest.raises(GeocordonError, match="they name seafood"):
        scene.rows(
            measure("North", products=("seafood",)), mappings=(ProductMapping("Sake", "sefood", False),)
        )


@pytest.mark.parametrize(
    ("terms", "action", "is_shown"),
    [
        ({"expires": day(0)}, "exempt", True),
        ({"expires": day(-1)}, "ban", False),
        ({"expires": day(9), "starts": day(1)}, "ban", True),
        ({"expires": day(9), "product": "rice"}, "ban", True),
        ({"expires": day(9), "measure": "main"}, "test", True),
    ],
)
def test_an_exempt_firm_stays_on_the_list_marked(scene, terms, action, is_shown):
    scene.site("Alder", id="a", products="Rice")
    scene.site("Alder", id="b", products="Rice")
    exemptions = (Exemption("Audited", firm="a", **terms),)
    rows = scene.rows(measure("North"), measure("North", "test", "other"), exemptions=exemptions)
    assert (rows["a"].action, "Audited" in rows["a"].exemption) == (action, is_shown)
    assert (rows["b"].action, rows["b"].exemption) == ("ban", "")


def test_a_sites_exemption_leaves_the_firms_other_site_banned(scene):
    first, second = scene.site("Alder", id="a"), scene.site("Birch", id="a")
    plan = Plan((measure("North"),), (Exemption("Audited", day(9), site=first),))
    listing = preview(scene.database, "unsaved", plan)
    assert {row.site_key: row.action for row in listing.rows} == {first: "exempt", second: "ban"}
    assert listing.counts.firms == 1


def test_an_exemption_is_tied_to_one_register(scene):
    scene.site("Alder", id="7")
    exempt = Exemption("Audited", day(9), firm="7")
    plan = scene.issue(measure("North"), exemptions=(exempt,)).plan
    scene.site("Alder", id="7", register="other")
    rows = preview(scene.database, "spill").rows
    assert {row.register: row.action for row in rows} == {"own": "exempt", "other": "ban"}
    assert plan.exemptions[0].register == "own"
    with pytest.raises(GeocordonError, match="other and own each have a firm 7"):
        scene.rows(measure("North"), exemptions=(exempt,))


@pytest.mark.parametrize("scope", [{"firm": "8"}, {"site": 10**9}, {"firm": "7", "measure": "mian"}])
def test_an_exemption_of_nothing_is_refused(scene, scope):
    scene.site("Alder", id="7")
    with pytest.raises(GeocordonError, match=r"have no (firm|site)|no measure named"):
        scene.rows(measure("North"), exemptions=(Exemption("Audited", day(9), **scope),))


def test_an_exemptions_zone_covers_only_sites_that_are_surely_in_it(scene):
    scene.site("Alder", id="sure")
    scene.site("North", id="vague")
    scene.site(at("North", (1.5, 0.5, 1)), id="town")
    for zone in (region("Alder"), Circle(1.5, 0.5, 90)):
        rows = scene.rows(
            measure("North"), exemptions=(Exemption("Tested", day(9), product="rice", zone=zone),)
        )
        assert {id for id, row in rows.items() if row.exemption} == {"sure"}


def test_flagged_firms_that_come_out_outside_are_counted(scene):
    scene.site("Alder", site_type="office")
    scene.site("Cedar", site_type="post box")
    scene.site("Cedar", site_type="vessel")
    scene.site("Cedar")
    assert scene.issue(measure("North")).counts == (1, 0, 3, 1, 2, 0, 0)


def test_addresses_in_no_register_get_the_issued_plans_ruling(scene):
    scene.site("Alder")
    scene.issue(measure("Alder", "certify", products=("shrimp",)))
    places = [[Candidate(UNITS[name]["key"], None, 1, name, None)] for name in ("Alder", "North", "Cedar")]
    rulings = judge_places(scene.database, "spill", [*places, []], ["Prawns", "", "", ""])
    assert [(each.verdict, each.action, each.product_match) for each in rulings] == [
        ("inside", "certify", "yes"),
        ("undetermined", "certify", "unknown"),
        ("outside", "", ""),
        ("undetermined", "certify", "unknown"),
    ]
