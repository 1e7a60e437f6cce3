import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.registers.extents import extent_of
from geocordon.gis.resolver.result import Candidate, Spot, Support

SPOT = Spot(52.85, 8.04, 5)


def support(kind, km_north=0.0, radius_km=5.0, is_sure=True):
    return Support(kind, "", SPOT.lat + km_north / 111.2, SPOT.lon, radius_km, 0, is_sure)


def extent(country, *supports):
    return extent_of(Candidate(1, None, 1, "", SPOT, supports, country))


def test_a_postcode_narrows_a_site_where_that_was_measured():
    assert 5 < extent("DE", support("postcode")).extent_km < 30
    assert extent("TD", support("postcode")).extent_km is None


@pytest.mark.parametrize(
    "supports",
    [
        [support("postcode", is_sure=False)],
        [support("postcode"), support("town", km_north=40)],
        [support("coordinate", is_sure=False)],
        [],
    ],
)
def test_doubtful_or_disagreeing_evidence_leaves_the_whole_unit(supports):
    assert extent("DE", *supports).extent_km is None


def test_a_checked_coordinate_narrows_a_site_in_any_country():
    found = extent("TD", support("coordinate"))
    assert found.evidence == "coordinate"
    assert 10 < found.extent_km < 50


@given(
    st.sampled_from(["DE", "US", "JP", "IT", "MX", "TD"]),
    st.lists(
        st.builds(
            support,
            st.sampled_from(["town", "postcode", "estate", "coordinate"]),
            st.floats(0, 30),
            st.floats(0.1, 60),
            st.booleans(),
        ),
        max_size=3,
    ),
)
def test_an_extent_is_never_within_its_own_radius(country, supports):
    found = extent(country, *supports)
    assert found.extent_km is None or found.extent_km >= found.radius_km
