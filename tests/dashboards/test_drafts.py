"""What editing does to a zone and to a plan, without a browser."""

from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as some

from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.sketch import Sketch
from geocordon.dashboards.pages.incident.zone_map import region_around
from geocordon.gis import incidents, zones
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import find_unit
from geocordon.gis.incidents import Measure, Plan

LEAVES = some.sampled_from([zones.Region(1, "A", "A"), zones.Region(2, "B", "B"), zones.Circle(1, 2, 3)])
ZONES = some.recursive(
    LEAVES,
    lambda parts: some.one_of(
        some.builds(
            zones.Union, some.lists(parts, min_size=1, max_size=3).map(tuple), some.sampled_from(["", "n"])
        ),
        some.builds(zones.Intersection, some.lists(parts, min_size=1, max_size=3).map(tuple)),
        some.builds(zones.Exclusion, parts, parts),
    ),
    max_leaves=6,
)
JAPAN, FUKUSHIMA, IWAKI, MIYAGI = "JP", "JP-07", "JP:07204", "JP-04"


@given(ZONES)
def test_any_saved_zone_comes_through_the_editor_unchanged(zone):
    assert Sketch.of(zone).zone == zone


def clicked(database, *regions):
    sketch = Sketch()
    for region in regions:
        sketch.toggle(database, find_unit(database, region))
    return {part.zone.code: part.effect for part in sketch.parts}


@pytest.mark.parametrize(
    ("clicks", "parts"),
    [
        ([FUKUSHIMA, MIYAGI, FUKUSHIMA], {MIYAGI: "include"}),
        ([FUKUSHIMA, IWAKI], {FUKUSHIMA: "include", IWAKI: "exclude"}),
        ([FUKUSHIMA, IWAKI, IWAKI], {FUKUSHIMA: "include"}),
        ([FUKUSHIMA, IWAKI, FUKUSHIMA, FUKUSHIMA], {FUKUSHIMA: "include"}),
        ([IWAKI, FUKUSHIMA], {FUKUSHIMA: "include"}),
        ([JAPAN, IWAKI, FUKUSHIMA, FUKUSHIMA], {JAPAN: "include"}),
    ],
)
def test_a_click_puts_the_whole_unit_in_or_takes_it_out(module_database, clicks, parts):
    assert clicked(module_database, *clicks) == parts


def test_a_unit_inside_one_that_is_left_out_is_refused_rather_than_ignored(module_database):
    with pytest.raises(GeocordonError, match="put that back first"):
        clicked(module_database, JAPAN, FUKUSHIMA, IWAKI)


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[2].glob("examples/**/*.toml")), ids=lambda p: p.stem
)
def test_each_example_opens_with_nothing_changed(module_database, path):
    _, plan = incidents.read_incident_file(module_database, path)
    draft = Draft.of(incident(plan, None))
    assert (draft.plan, draft.is_changed) == (plan, False)


def incident(plan, issued_plan):
    return incidents.Incident(*[None] * len(incidents.Incident._fields))._replace(
        plan=plan, issued_plan=issued_plan
    )


def widened(draft, km):
    draft.measure.sketch.parts[0].zone = zones.Circle(37, 141, km)
    return [(measure.zone.km, measure.starts, measure.ends) for measure in draft.plan.measures]


FIRST_DAY, DAY = date(2011, 3, 11), timedelta(1)
THREE_KM = Plan((Measure("main", zones.Circle(37, 141, 3), starts=FIRST_DAY),))


def test_widening_a_draft_corrects_it():
    assert widened(Draft.of(incident(THREE_KM, None)), 10) == [(10, FIRST_DAY, None)]


def test_widening_an_issued_measure_holds_from_today():
    today = date.today()
    assert widened(Draft.of(incident(THREE_KM, THREE_KM)), 10) == [
        (3, FIRST_DAY, today - DAY),
        (10, today, None),
    ]


def test_a_dated_widening_keeps_its_date_when_it_is_edited_again():
    draft = Draft.of(incident(THREE_KM, THREE_KM))
    draft.measure.starts = FIRST_DAY + DAY
    widened(draft, 10)
    again = Draft.of(incident(draft.plan, THREE_KM))
    assert widened(again, 20) == [(3, FIRST_DAY, FIRST_DAY), (20, FIRST_DAY + DAY, None)]


def test_a_click_leaves_a_coming_lifting_on_its_day():
    first, second, third = (zones.Circle(37, lon, 3) for lon in (139, 140, 141))
    today = date.today()
    both = Measure("main", zones.union(first, second), starts=FIRST_DAY, ends=today + DAY)
    plan = Plan((both, Measure("main", second, starts=today + 2 * DAY)))
    draft = Draft.of(incident(plan, plan))
    draft.measure.sketch.add(third)
    assert [(each.starts, each.zone.parts) for each in draft.plan.measures] == [
        (FIRST_DAY, (first, second)),
        (today, (first, second, third)),
        (today + 2 * DAY, (second, third)),
    ]


def test_a_measure_that_has_ended_opens_empty_and_a_click_revives_nothing():
    plan = Plan((Measure("main", zones.Circle(37, 141, 3), starts=FIRST_DAY, ends=FIRST_DAY),))
    draft = Draft.of(incident(plan, plan))
    assert (draft.zone, draft.is_changed) == (None, False)
    draft.measure.sketch.add(added := zones.Circle(35, 139, 3))
    assert draft.plan.measures == (*plan.measures, Measure("main", added))


def test_a_measure_without_a_zone_is_never_dropped_in_silence():
    draft = Draft.of(incident(THREE_KM, None))
    draft.add_measure(copy=False)
    assert draft.is_changed
    with pytest.raises(GeocordonError, match="measure 2 has no zone yet"):
        _ = draft.plan


@pytest.mark.parametrize("lon", [179.9, -179.9])
def test_a_circle_across_the_antimeridian_opens_on_its_own_country(module_database, lon):
    region = region_around(module_database, zones.Circle(-16.8, lon, 120))
    assert region and find_unit(module_database, region).country == "FJ"
