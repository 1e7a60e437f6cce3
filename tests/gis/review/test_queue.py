from datetime import date, timedelta

import pytest
import time_machine
from firms import FUCHU, IWAKI, NOWHERE, OTARU, firm

from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.review import decide, get_costs, incident_target, mark_asked, review_queue, set_costs
from geocordon.gis.zones import build_zone


@pytest.fixture
def queue(firms, database):
    firms.load(
        firm("inside", IWAKI),
        firm("outside", OTARU),
        firm("lost", NOWHERE),
        firm("office", f"Suite 9, {OTARU}"),
        firm("abroad", NOWHERE, country="Cambodia"),
    )
    zone = build_zone(database, {"region": "JP-07"})
    return lambda **page: review_queue(database, zone, **page)


def worth_asking(queue):
    return [item.site.id for item in queue.items if item.worth_asking]


def test_only_doubt_that_bears_on_the_zone_is_worth_asking_about(queue):
    assert set(worth_asking(queue())) == {"lost", "office"}
    assert (queue().items[-1].site.id, queue().items[-1].chance_wrong) == ("abroad", 0)
    assert queue().items[0].site.id == "lost"  # the only one that is undetermined
    savings = [item.saving for item in queue().items[1:]]
    assert savings == sorted(savings, reverse=True)
    assert queue(limit=2, offset=1).items == queue().items[1:3]
    assert queue(offset=9) == ([], 5, 2, 1, 0)


def test_the_costs_decide_between_a_missed_plant_and_a_wrong_ban(queue, database, cli):
    set_costs(database, missed_plant=1)
    assert worth_asking(queue()) == ["lost"]
    assert cli("review", "costs", "--missed-plant", 100, "--wrong-ban", 1).exit_code == 0
    assert worth_asking(queue()) == ["office"]
    first, costs = queue().items[1], get_costs(database)
    assert first.saving == pytest.approx(first.chance_wrong * 100 * costs.chance_of_answer - costs.asking)
    for bad in ({"chance_of_answer": 60}, {"asking": -1}, {"asking": float("nan")}):
        with pytest.raises(GeocordonError):
            set_costs(database, **bad)


def test_asked_firms_wait_and_decided_ones_leave(queue, firms, database):
    mark_asked(database, firms.site("office").key)
    decide(database, firms.site("lost").key, region="JP-01", evidence="Call")
    assert (queue().total, queue().worth_asking) == (4, 0)
    assert "asked on" in next(item.why for item in queue().items if item.site.id == "office")


def test_the_likeliest_members_come_first_and_stay_until_their_verdict_is_clear(firms, database):
    firms.load(firm("lost", NOWHERE), firm("prefecture", "Fukushima Prefecture"), firm("city", IWAKI))
    zone = build_zone(database, {"circle": "37.05,140.88,12"})
    decide(database, firms.site("lost").key, region="JP-07", evidence="Call")
    items = review_queue(database, zone).items
    assert (items[0].site.id, len(items)) == ("city", 3)
    assert [item.share for item in items] == sorted((item.share for item in items), reverse=True)


def test_an_incidents_queue_follows_its_registers_measures_and_rulings(firms, database, cli):
    firms.load(firm("city", IWAKI), firm("lost", NOWHERE), firm("certified", NOWHERE))
    firms.load(firm("unscreened", IWAKI), name="others")
    measures = (
        incidents.Measure("near", build_zone(database, {"circle": "37.05,140.88,3"})),
        incidents.Measure("far", build_zone(database, {"region": "JP-07"}), "monitor"),
    )
    incident = incidents.create(database, "Leak", incidents.Plan(measures, registers=("firms",)))
    incident = incidents.rule_on_site(
        database, "Leak", incident.revision, firms.site("certified").key, False, "Ok"
    )

    def tiers(measure=""):
        items = review_queue(database, incident_target(database, incident, measure)).items
        return [(item.site.id, item.tier or item.verdict) for item in items]

    # It is inside the two zones together, but whether it is banned is still in doubt.
    assert tiers()[0] in [("city", "likely"), ("city", "possible")]
    assert tiers()[1:] == [("lost", "unlocated"), ("certified", "outside")]
    assert dict(tiers("far"))["city"] == "inside"
    assert "undetermined: 1;" in cli("review", "queue", "--incident", "Leak", "--measure", "far").stdout
    assert "no measure named mid" in cli("review", "queue", "--incident", "Leak", "--measure", "mid").stderr
    assert "--incident alone" in cli("review", "queue", "--incident", "Leak", "--region", "JP").stderr

    key = firms.site("lost").key
    decided = cli("review", "decide", key, "--region", "JP-01", "--evidence", "Call").stdout
    assert f"In the incident Leak, site {key} is now outside" in decided
    assert f"site {key} is now undetermined" in cli("review", "withdraw", key).stdout


def test_a_request_is_overdue_after_its_day_until_it_is_answered(queue, firms, database, cli):
    key, due = firms.site("lost").key, date.today() + timedelta(3)
    assert "has passed" in cli("review", "asked", key, "--due", "2020-01-01").stderr
    assert f"to answer by {due}" in cli("review", "asked", key, "--due", due).stdout
    with time_machine.travel(due + timedelta(2)):
        assert [item.site.id for item in queue(only="overdue").items] == ["lost"]
        assert f"was due on {due}" in cli("review", "queue", "--overdue").stdout
        decide(database, key, region="JP", evidence="A vague reply")
        assert (queue().overdue, queue().undetermined) == (0, 1)


def test_without_a_zone_the_least_certain_come_first(firms, database):
    firms.load(firm("sure", IWAKI), firm("two places", FUCHU), firm("lost", NOWHERE))
    assert [item.site.id for item in review_queue(database).items] == ["lost", "two places", "sure"]
