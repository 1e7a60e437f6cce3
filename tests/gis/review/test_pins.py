import pytest
from firms import IN_IWAKI, IWAKI, firm
from geopy.distance import great_circle
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.registers import site_candidates
from geocordon.gis.review import clicked_pin, decide, pin_text, read_pin
from geocordon.gis.review.datums import DATUMS, to_wgs84

# One point in Shanghai. The shifted ones are what the prcoords library makes of the first.
ON_MAPS = {"GPS": (31.2304, 121.4737), "Amap": (31.228458, 121.478223), "Baidu": (31.234311, 121.484781)}


@pytest.mark.parametrize("source", ON_MAPS)
def test_a_pin_read_from_any_chinese_map_never_clears_a_plant_in_the_zone(firms, database, source):
    firms.load(firm("A", "18 Fuzhou Road, Huangpu, Shanghai", country="China"))
    key, typed = firms.site("A").key, "{}, {}".format(*ON_MAPS[source])
    around_the_plant = "31.2304,121.4737,0.1"
    decide(database, key, pin=typed, evidence="Their reply")
    assert firms.verdicts(circle=around_the_plant) == {"A": "undetermined"}
    assert firms.verdicts(circle="31.26,121.4737,1") == {"A": "outside"}

    decide(database, key, pin=f"{typed} ({source})", evidence="Their second reply")
    site = firms.site("A")
    assert great_circle((site.lat, site.lon), ON_MAPS["GPS"]).m < 2
    assert site.radius_km == pytest.approx(0.2)


@given(st.floats(18, 53), st.floats(74, 134), st.sampled_from(list(DATUMS)))
def test_each_shift_is_undone_to_within_a_metre(lat, lon, datum):
    assert great_circle(to_wgs84(*DATUMS[datum](lat, lon), datum), (lat, lon)).m < 1


@pytest.mark.parametrize(
    ("typed", "km"),
    [
        ("37.050, 140.880", 0.2),
        ("37.05, 140.88", 1.113),
        ("37.05,140.88,0.5", 0.5),
        ("37.05, 140.88, 0.5, WGS 84", 0.5),
        ("37.05，140.88 ±300 m", 0.3),
        ("37°03'00\"N 140°52'48\"E, 2km", 2),
        ("37.050, 140.880 GCJ-02", 0.2),  # which shifts nothing in Japan
    ],
)
def test_a_pin_is_read_as_people_type_it(module_database, typed, km):
    assert read_pin(module_database, typed) == pytest.approx((*IN_IWAKI, km), abs=0.001)


def test_a_clicked_pin_is_no_finer_than_the_map_and_is_not_shifted(module_database):
    far, close = (clicked_pin(*ON_MAPS["GPS"], km_a_pixel) for km_a_pixel in (0.6, 0.001))
    assert (far.radius_km, close.radius_km) == (3, 0.2)
    assert read_pin(module_database, pin_text(far)) == far


def test_a_wide_pin_keeps_every_unit_that_it_reaches_unless_the_address_rules_it_out(firms, database):
    firms.load(firm("office", "1-1 Marunouchi, Chiyoda-ku, Tokyo"), firm("plant", IWAKI))
    for id in "office", "plant":
        decide(database, firms.site(id).key, pin="36.90,140.77,10", evidence="Near the border")
    assert firms.verdicts(region="JP-08") == {"office": "undetermined", "plant": "outside"}
    assert len(site_candidates(database, firms.site("plant").key)) == 1
