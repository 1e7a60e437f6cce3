import pytest
from firms import FUCHU, IN_IWAKI, IN_OTARU, IWAKI, MITO, NOWHERE, OTARU, firm

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.registers import list_registers, reverify, site_candidates
from geocordon.gis.review import decide, history, mark_asked, withdraw

ANALYST = Actor("analyst", Role.ANALYST, True)


def test_choosing_a_candidate_settles_the_verdict_and_is_recorded(firms, database):
    firms.load(firm("A", FUCHU))
    key, [before] = firms.site("A").key, list_registers(database)
    assert firms.verdicts(region="JP-34") == {"A": "undetermined"}
    [rank] = [each.rank for each in site_candidates(database, key) if "Hiroshima" in each.chain][:1]
    decision = decide(database, key, candidate=rank, evidence="Licence", actor=ANALYST)
    assert firms.verdicts(region="JP-34") == {"A": "inside"}
    assert (decision.actor, decision.evidence, firms.site("A").status) == ("analyst", "Licence", "reviewed")
    assert audit.entries(database, f"site {key}")[0].action == "review unit"
    assert list_registers(database)[0].version > before.version


def test_a_pin_can_clear_a_site_and_withdrawing_it_undoes_that(firms, database):
    firms.load(firm("A", f"P.O. Box 4, {IWAKI}"))
    key, circle = firms.site("A").key, "37.2,140.7,3"
    decide(database, key, pin=IN_IWAKI, evidence="Inspection")
    assert (firms.verdicts(circle=circle)["A"], firms.site("A").site_type) == ("outside", "plant")
    assert firms.verdicts(region="JP-07")["A"] == "inside"
    withdraw(database, key)
    assert (firms.verdicts(circle=circle)["A"], firms.site("A").site_type) == ("undetermined", "post box")
    assert [decision.kind for decision in history(database, key)] == ["pin", "withdrawn"]


def test_a_decision_survives_reimport_and_reopens_when_the_address_changes(firms, database):
    firms.load(firm("A", NOWHERE))
    old = firms.site("A").key
    decide(database, old, region="Iwaki, Fukushima", evidence="Call")
    firms.load(firm("A", f"{NOWHERE.upper()}.", products="Kelp"))
    reverify(database, ["JP"])
    mark_asked(database, old)
    assert firms.verdicts(region="JP-07") == {"A": "inside"}
    assert firms.load(firm("A", MITO)).reopened == 1
    firms.confirm()
    assert firms.site("A").reopened
    assert firms.verdicts(region="JP-07") == firms.verdicts(region="JP-08") == {"A": "undetermined"}
    with pytest.raises(GeocordonError, match="former address"):
        decide(database, old, region="JP-07", evidence="Call")
    decide(database, firms.site("A").key, region="JP-08", evidence="Call")
    assert not firms.site("A").reopened


def test_slips_that_could_clear_a_plant_are_refused(firms, database):
    firms.load(firm("A", OTARU))
    key = firms.site("A").key
    slips = {
        "not on earth": {"pin": IN_OTARU[::-1]},
        "at sea": {"pin": (30.0, 160.0)},
        "but the address is in JP": {"pin": "11.556, 104.928"},
        "not in Fukushima": {"pin": IN_OTARU, "region": "JP-07"},
        "more decimals": {"pin": "43, 141"},
        "LAT,LON": {"pin": "by the pier"},
        "none numbered 99": {"candidate": 99},
        "needs a candidate": {},
        "needs evidence": {"region": "JP-07", "evidence": " "},
        "needs analyst": {"region": "JP-07", "actor": Actor("viewer", Role.VIEWER, True)},
    }
    for cause, slip in slips.items():
        with pytest.raises(GeocordonError, match=cause):
            decide(database, key, **{"evidence": "Call"} | slip)
    assert history(database, key) == []


def test_the_commands_show_decide_and_withdraw(firms, cli):
    firms.load(firm("A", FUCHU))
    key = firms.site("A").key
    assert "several units fit" in cli("review", "queue", "--region", "JP-34").stdout
    assert "asked the firm to answer by" in cli("review", "asked", key, "--evidence", "By mail").stdout
    assert "Otaru" in cli("review", "decide", key, "--pin", "43.18,140.98,0.5", "--evidence", "Reply").stdout
    assert "withdrew" in cli("review", "withdraw", key).stdout
    shown = cli("review", "show", key).stdout
    assert all(words in shown for words in ("Hiroshima", "Tokyo", "By mail", "Reply"))
