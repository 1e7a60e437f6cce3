import pytest
from firms import IWAKI, OTARU, firm

from geocordon.gis.registers.site_types import type_in_words
from geocordon.gis.zones import build_zone, count


@pytest.mark.parametrize(
    ("name", "address", "site_type"),
    [
        ("Reed", "P.O. Box 12, Walvis Bay", "post box"),
        ("Reed", "Room 1204, Pearl Tower, Qingdao", "office"),
        ("Reed", "12F, 3-1 Marunouchi, Tokyo", "office"),
        ("Reed", "Room 2, Workshop 4, Haibin Industrial Park", "plant"),
        ("F/V Northern Reed", "Pier 4, Kodiak", "vessel"),
        ("Reed Maru No. 18", "Kesennuma", "vessel"),
        ("M.V. Reed Exports", "Hafenweg 2, Sassnitz M/V 18546", None),
        ("Reed", "8 Boxwood Road, Roomburg", None),
    ],
)
def test_a_sites_own_words_suggest_its_type(name, address, site_type):
    assert type_in_words(name, address) == site_type


def test_an_address_that_many_firms_share_or_that_lies_among_offices_is_a_likely_office(firms, database):
    shared = [firm(f"S{n}", "4 Harbour Road, Otaru-shi, Hokkaido") for n in range(4)]
    offices = [firm(f"O{n}", f"Suite {n}, 9 Canal Street, Otaru-shi, Hokkaido") for n in range(3)]
    firms.load(*shared, *offices, firm("among", "11 Canal Street, Otaru-shi, Hokkaido"), firm("alone", OTARU))
    assert [firms.site(id).site_type for id in ("S0", "among", "alone")] == ["office", "office", "plant"]
    assert count(database, build_zone(database, {"region": "JP-07"})).flagged_outside == 8


def test_a_vessel_may_be_anywhere_in_its_country(firms):
    firms.load(firm("A", IWAKI, "Reed Maru No. 18"))
    assert [firms.verdicts(region=region)["A"] for region in ("JP-07", "JP-01", "JP", "KH")] == [
        "undetermined",
        "undetermined",
        "inside",
        "outside",
    ]


def test_an_address_beside_a_plants_is_an_office(firms):
    firms.load(firm("A", OTARU, **{"Plant address": IWAKI}))
    assert {site.address: site.site_type for site in firms.sites("A")} == {OTARU: "office", IWAKI: "plant"}
