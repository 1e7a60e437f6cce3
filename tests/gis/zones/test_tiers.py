"""Extents, tiers, shares and reasons. The map is in tests/scene.py; a degree there is 111 km."""

import numpy as np
import pytest
from scene import at, rectangle, region

from geocordon.gis.language import speaking
from geocordon.gis.resolver.result import Candidate, Spot
from geocordon.gis.zones import Circle, Exclusion, count, judge, screen
from geocordon.gis.zones.reasons import worded_reason

FARM = Circle(1.5, 0.5, 3)


def town(km_east, extent_km=None, radius_km=2, evidence="town", unit="Alder"):
    """A spot so far east of the farm."""
    spot = (1.5, 0.5 + km_east / 111.28, radius_km)
    return at(unit, spot) | {"extent_km": extent_km, "evidence": evidence}


@pytest.mark.parametrize(
    ("candidate", "verdict", "tier"),
    [
        (town(0, 8), "inside", ""),
        (town(3, 8), "undetermined", "likely"),
        (town(10.9, 8), "undetermined", "possible"),
        (town(11.1, 8), "outside", ""),
        (town(40), "undetermined", "possible"),
        (at("Alder"), "undetermined", "possible"),
        (at("North"), "undetermined", "unlocated"),
        (at("Xland"), "undetermined", "unlocated"),
    ],
)
def test_only_a_whole_extent_clears_a_site(scene, candidate, verdict, tier):
    row = scene.row(FARM, candidate)
    assert (row.verdict, row.tier) == (verdict, tier)


def test_a_site_known_only_to_its_country_is_unlocated_however_large_the_zone(scene):
    row = scene.row(region("North"), "Xland")
    assert (row.tier, row.share) == ("unlocated", 0.5)
    assert scene.row(region("Alder"), "North").tier == "likely"


def test_an_extent_is_cut_to_its_unit(scene):
    assert scene.verdict(Circle(1.5, 1.1, 3), town(50, 30)) == "outside"


def test_a_second_candidate_keeps_a_site_listed(scene):
    row = scene.row(FARM, town(40, 8) | {"probability": 0.99}, at("Xland", probability=0.01))
    assert (row.verdict, row.tier) == ("undetermined", "unlocated")


def test_an_excluded_part_clears_only_a_site_whose_whole_extent_is_in_it(scene):
    zone = Exclusion(region("Alder"), Circle(1.5, 0.5, 10))
    assert [scene.verdict(zone, town(0, extent)) for extent in (9, 11, None)] == [
        "outside",
        "undetermined",
        "undetermined",
    ]


def test_a_polygon_is_judged_against_the_extent_too(scene):
    field = rectangle(0.4, 1.4, 0.5, 1.6)
    assert [scene.verdict(field, town(km, 8)) for km in (7.9, 8.1)] == ["undetermined", "outside"]


@pytest.mark.parametrize(("gap", "size"), [(0, 1), (0.3, 0.2), (-0.2, 0.5), (1, 5), (-0.1, 50)])
def test_share_is_the_chance_that_a_drawn_site_is_in_the_disc(scene, gap, size):
    random = np.random.default_rng(7)
    odds = random.uniform(size=200_000)
    sites = 0.28 * (odds / (1 - odds)) ** 0.5 * np.exp(2j * np.pi * random.uniform(size=odds.size))
    [(chance,)] = scene.run("SELECT geocordon.chance_in_disc(:gap, :size)", gap=gap, size=size)
    assert chance == pytest.approx(np.mean(abs(sites - (gap + size)) < size), abs=0.015)


def test_a_list_leads_with_the_likeliest_and_keeps_the_unlocated_last(scene):
    places = {"country": at("Xland"), "far": town(30), "near": town(3, 8), "in": town(0, 8)}
    for id, place in places.items():
        scene.site(place, id=id, register="tiers")
    assert [row.id for row in screen(scene.database, FARM, ["tiers"]).rows] == [
        "in",
        "near",
        "far",
        "country",
    ]
    counts = count(scene.database, FARM, ["tiers"])
    assert (counts.inside, counts.likely, counts.possible, counts.unlocated) == (1, 1, 1, 1)
    rows = scene.run("SELECT id, tier FROM api.screen(api.circle(1.5, 0.5, 3), ARRAY['tiers'])")
    assert dict(rows) == {"in": "", "near": "likely", "far": "possible", "country": "unlocated"}


def test_reasons_give_distances_that_a_firm_can_check(scene):
    assert scene.row(FARM, town(5.5, 9, 3, "postcode")).reason == (
        "Its postcode's area, in Alder, North, Xland, is 2 to 9 km from the centre of the zone."
    )
    assert scene.row(FARM, town(30.5)).reason.endswith(
        "28 to 33 km from the centre of the zone. "
        "But the address cannot rule out the rest of Alder, North, Xland."
    )
    assert scene.row(FARM, "Xland").reason == "The address does not say where in Xland the site is."


def test_a_reason_is_kept_as_data_and_worded_when_shown(scene):
    candidate = Candidate(region("Alder").key, None, 1, "", Spot(1.5, 0.55, 3))
    with speaking("ko"):
        [found] = judge(scene.database, FARM, [[candidate]])
        shown = worded_reason(found.reason, found.reason_data)
    assert shown == "Xland North Alder의 주소에 적힌 장소에서 구역 중심까지 2~9 km입니다."
    assert worded_reason(found.reason, found.reason_data) == found.reason
    assert found.reason.startswith("The place that its address names, in Alder")


def test_offices_are_counted_only_in_the_zones_countries(scene):
    for unit, country in (("Cedar", "XL"), ("Eastern", "DI")):
        scene.site(unit, id=country, register="offices", site_type="office", country_code=country)
    assert count(scene.database, FARM, ["offices"]).flagged_outside == 1
    flagged = screen(scene.database, FARM, ["offices"], verdicts=["outside"], flagged=True).rows
    assert [row.id for row in flagged] == ["XL"]
