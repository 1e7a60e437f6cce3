"""Whoever alters a list through the data is one of its editors."""

import geopandas
import pytest
import shapely
from firms import IWAKI, MITO, OTARU, Firms, firm

from geocordon.gis import incidents, review, zones
from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.changes import add_alias, import_gazetteer
from geocordon.gis.gazetteer.imports.layer import Options
from geocordon.gis.incidents import Measure, Plan

ANALYST = Actor("analyst", Role.ANALYST, signed_in=True)
APPROVER = Actor("approver", Role.APPROVER, signed_in=True)
DIRECTOR = Actor("director", Role.APPROVER, signed_in=True)
FIRMS = firm("1", IWAKI), firm("2", OTARU), firm("3", MITO)


@pytest.fixture
def firms(database, tmp_path):
    firms = Firms(database, tmp_path)
    firms.load(*FIRMS, actor=APPROVER)
    incidents.create(database, "spill", Plan((Measure("main", zones.Circle(37, 140.8, 30)),)), ANALYST)
    return firms


def step(firms, act, actor):
    return act(firms.database, "spill", incidents.get_incident(firms.database, "spill").revision, actor)


def trail(firms):
    return [(each.actor, each.action) for each in reversed(incidents.audit_trail(firms.database, "spill"))]


def place(firms, id, region):
    review.decide(firms.database, firms.site(id).key, region=region, evidence="A letter", actor=APPROVER)


def test_whoever_reviews_a_firm_off_the_list_cannot_approve_it_and_stays_in_its_trail(firms):
    place(firms, "1", "JP-27")
    with pytest.raises(GeocordonError, match=r"approver altered this list \(review unit"):
        step(firms, incidents.approve, APPROVER)
    step(firms, incidents.approve, DIRECTOR)
    step(firms, incidents.issue, APPROVER)
    assert trail(firms) == [
        ("analyst", "incident create"),
        ("approver", "review unit"),
        ("director", "incident approve"),
        ("approver", "incident issue"),
    ]


def test_work_that_leaves_the_list_alone_makes_no_editor_but_an_import_into_the_zone_does(firms):
    step(firms, incidents.approve, APPROVER)
    step(firms, incidents.issue, ANALYST)
    place(firms, "2", "JP-27")
    add_alias(firms.database, "JP-27", "Naniwa no kuni", APPROVER)
    firms.load(*FIRMS, firm("4", OTARU), actor=APPROVER)
    assert len(trail(firms)) == 3

    firms.load(*FIRMS, firm("4", OTARU), firm("5", IWAKI), actor=APPROVER)
    with pytest.raises(GeocordonError, match="register import"):
        step(firms, incidents.approve, APPROVER)


def test_whoever_redraws_a_boundary_is_an_editor(firms, tmp_path):
    farm = Plan((Measure("main", zones.Circle(37.05, 140.8, 1)),))
    incidents.amend(firms.database, "spill", farm, 1, ANALYST)
    step(firms, incidents.approve, APPROVER)
    step(firms, incidents.issue, ANALYST)
    iwaki, near = (
        shapely.geometry.shape(zones.zone_geojson(firms.database, zone)["geometry"])
        for zone in (zones.region(firms.database, "JP:07204"), zones.Circle(37.05, 140.8, 6))
    )
    smaller = iwaki - near
    geopandas.GeoDataFrame({"name": ["Iwaki"], "code": ["07204"]}, geometry=[smaller], crs=4326).to_file(
        tmp_path / "iwaki.geojson"
    )
    import_gazetteer(
        firms.database,
        [tmp_path / "iwaki.geojson"],
        "JP",
        Options(level=2, name_columns=("name",), code_column="code", tolerance_m=100),
        APPROVER,
    )
    assert [each.verdict for each in incidents.pending(firms.database, "spill").changes] == ["outside"]
    with pytest.raises(GeocordonError, match="gazetteer, JP"):
        step(firms, incidents.approve, APPROVER)


def test_a_lapsed_approval_names_no_approver(firms, cli):
    step(firms, incidents.approve, DIRECTOR)
    assert "approved by director" in cli("incident", "list").stdout
    place(firms, "1", "JP-27")
    for shown in cli("incident", "list").stdout, cli("incident", "show", "spill").stdout:
        assert ("approval lapsed" in shown, "approved by" in shown) == (True, False)
