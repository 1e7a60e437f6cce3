"""Decisions that meet each other: overtaken, repeated and undone."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from firms import FUCHU, NOWHERE, firm

from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.review import decide, history, last_decisions, mark_asked, recent_decisions, undo, withdraw

COLLEAGUE = Actor("colleague", Role.ANALYST, True)


@pytest.fixture
def key(firms):
    firms.load(firm("A", NOWHERE), firm("B", FUCHU))
    return firms.site("A").key


def test_a_decision_does_not_replace_one_that_its_author_has_not_seen(firms, database, key):
    seen = last_decisions(database, [key])[key]
    mark_asked(database, key, actor=COLLEAGUE)
    decide(database, firms.site("B").key, region="JP-13", evidence="Licence", actor=COLLEAGUE)
    first = decide(database, key, region="JP-27", evidence="Letter", seen=seen)
    decide(database, key, region="JP-07", evidence="Inspection", actor=COLLEAGUE)
    with pytest.raises(GeocordonError, match="colleague placed it at Fukushima"):
        decide(database, key, region="JP-01", evidence="Call", seen=first.key)
    with pytest.raises(GeocordonError, match="has changed meanwhile"):
        withdraw(database, key, seen=first.key)
    assert firms.verdicts(region="JP-07")["A"] == "inside"
    assert [each.kind for each in history(database, key)] == ["asked", "unit", "unit"]


def test_of_decisions_made_at_the_same_moment_one_stands(firms, database, key):
    regions = "JP-01", "JP-07", "JP-27"
    with ThreadPoolExecutor() as threads:
        tries = [threads.submit(decide, database, key, region=it, evidence="Call", seen=0) for it in regions]
    [winner] = [each.result() for each in tries if not each.exception()]
    assert history(database, key) == [winner]
    assert firms.site("A").standard_address == winner.place


def test_undoing_goes_back_step_by_step(firms, database, key):
    asked = mark_asked(database, key, due=date.today() + timedelta(3))
    osaka = decide(database, key, region="JP-27", evidence="Letter")
    fukushima = decide(database, key, region="JP-07", evidence="Call")
    withdrawn = withdraw(database, key)
    with pytest.raises(GeocordonError, match="not the one that stands"):
        undo(database, [fukushima.key])
    for decision, verdict in (withdrawn, "inside"), (fukushima, "outside"), (osaka, "undetermined"):
        undo(database, [decision.key], COLLEAGUE)
        assert firms.verdicts(region="JP-07")["A"] == verdict
    assert firms.site("A").asked_at
    [undone] = undo(database, [asked.key])
    assert firms.site("A").asked_at is None
    assert not any(each.can_be_undone for each in recent_decisions(database))
    for number, cause in (
        (osaka.key, "cannot be undone"),
        (undone.key, "cannot be undone"),
        (999, "no decision"),
    ):
        with pytest.raises(GeocordonError, match=cause):
            undo(database, [number])


def test_the_commands_list_decisions_and_undo_one(firms, database, key, cli):
    decision = decide(database, key, region="JP-27", evidence="Letter")
    assert "placed it at Osaka" in cli("review", "recent").stdout
    assert f"undid decision {decision.key}" in cli("review", "undo", decision.key).stdout
    assert firms.site("A").status == "unresolved"
