"""Draft, approve, issue, amend and lift. The map is in tests/scene.py."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from scene import day, measure, region

from geocordon.gis import incidents
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Conflict, Plan

VIEWER = Actor("viewer", Role.VIEWER, signed_in=True)
ANALYST = Actor("analyst", Role.ANALYST, signed_in=True)
APPROVER = Actor("approver", Role.APPROVER, signed_in=True)


@pytest.fixture
def spill(scene):
    """Acts on a draft of the analyst's, at its latest revision."""
    scene.site("Alder", id="a")
    scene.site("Birch", id="b")
    incidents.create(scene.database, "spill", Plan((measure("North"),)), ANALYST)

    def act(step, *arguments, **options):
        revision = incidents.get_incident(scene.database, "spill").revision
        return step(scene.database, "spill", *arguments, revision, **options)

    return act


def test_at_the_command_line_issuing_approves_too_and_the_list_says_so(scene):
    scene.site("Alder")
    version = scene.issue(measure("North"))
    user = local_actor().name
    assert (version.number, version.issued_by, version.approved_by) == (1, user, user)
    assert (
        version.approval == f"approved by {user} (operating-system user, not signed in) with no second person"
    )
    assert version.basis.registers == {"own": 0}
    assert version.basis.model in version.basis.resolver
    assert incidents.versions(scene.database, "spill") == [version]


def test_signed_in_a_second_person_must_approve(scene, spill):
    with pytest.raises(GeocordonError, match="must be approved"):
        spill(incidents.issue, actor=APPROVER)
    spill(incidents.approve, actor=APPROVER)
    assert (
        spill(incidents.issue, actor=ANALYST).approval
        == "approved by approver (signed in) as a second person"
    )
    trail = [
        (entry.actor, entry.action) for entry in reversed(incidents.audit_trail(scene.database, "spill"))
    ]
    assert trail == [
        ("analyst", "incident create"),
        ("approver", "incident approve"),
        ("analyst", "incident issue"),
    ]


def test_whoever_edited_the_draft_cannot_approve_it_even_if_another_edited_last(spill):
    spill(incidents.amend, Plan((measure("Alder"),)), actor=APPROVER)
    spill(incidents.amend, Plan((measure("Alder", "test"),)), actor=ANALYST)
    with pytest.raises(GeocordonError, match="second person"):
        spill(incidents.approve, actor=APPROVER)


def test_one_signed_in_person_cannot_issue_pending_changes_alone(scene, spill):
    spill(incidents.issue)
    scene.site("Alder")
    spill(incidents.approve, actor=APPROVER)
    with pytest.raises(GeocordonError, match="second person"):
        spill(incidents.issue, actor=APPROVER)
    assert spill(incidents.issue, actor=ANALYST).number == 2


def test_an_approval_lapses_when_the_plan_or_the_list_changes(scene, spill):
    spill(incidents.approve, actor=APPROVER)
    assert spill(incidents.amend, Plan((measure("Alder"),)), actor=ANALYST).approved_by is None
    spill(incidents.approve, actor=APPROVER)
    scene.site("Alder")
    with pytest.raises(GeocordonError, match="changed since approver approved"):
        spill(incidents.issue, actor=ANALYST)
    assert spill(incidents.issue).approved_by == local_actor().name


def test_an_approver_approves_only_the_list_that_they_read(scene, spill):
    read = incidents.preview(scene.database, "spill").digest
    assert spill(incidents.approve, actor=APPROVER, digest=read).approved_by == "approver"
    scene.site("Alder")
    with pytest.raises(Conflict):
        spill(incidents.approve, actor=APPROVER, digest=read)


def test_each_step_needs_its_role(scene, spill):
    steps = [(incidents.amend, Plan()), (incidents.issue,), (incidents.lift,), (incidents.discard,)]
    for step in steps:
        with pytest.raises(GeocordonError, match="needs analyst"):
            spill(*step, actor=VIEWER)
    with pytest.raises(GeocordonError, match="needs analyst"):
        incidents.create(scene.database, "other", Plan(), VIEWER)
    with pytest.raises(GeocordonError, match="needs approver"):
        spill(incidents.approve, actor=Actor("other", Role.ANALYST, signed_in=True))


def test_of_two_editors_at_once_one_is_told_of_the_other(scene, spill):
    def save(unit):
        try:
            actor = Actor(unit, Role.ANALYST, signed_in=True)
            return incidents.amend(scene.database, "spill", Plan((measure(unit),)), 1, actor).updated_by
        except Conflict as conflict:
            return str(conflict)

    with ThreadPoolExecutor() as pool:
        winner, refusal = sorted(pool.map(save, ["Alder", "Birch"]), key=len)
    assert refusal.startswith(f"{winner} changed spill")
    assert incidents.get_incident(scene.database, "spill").plan.zone == region(winner)


def test_an_editor_of_a_discarded_incident_cannot_overwrite_its_namesake(scene, spill):
    spill(incidents.discard)
    incidents.create(scene.database, "spill", Plan())
    with pytest.raises(Conflict):
        incidents.amend(scene.database, "spill", Plan((measure("Alder"),)), 1)


def test_names_are_unique_whatever_their_case(scene, spill):
    with pytest.raises(GeocordonError, match="already an incident"):
        incidents.create(scene.database, "SPILL ", Plan())


def test_an_amendment_leaves_the_issued_list_alone_and_can_be_discarded(scene, spill):
    spill(incidents.issue)
    assert spill(incidents.amend, Plan((measure("Alder"),))).amended
    assert [row.id for row in incidents.issued(scene.database, "spill").rows] == ["a", "b"]
    with pytest.raises(GeocordonError, match="not issued"):
        spill(incidents.lift)
    spill(incidents.discard)
    with pytest.raises(GeocordonError, match="nothing has changed since version 1"):
        spill(incidents.issue)


def test_an_issued_measure_changes_from_today_and_not_for_the_past(scene, spill):
    scene.site("Cedar", id="c")
    spill(incidents.issue)
    plan = incidents.measure_changed(incidents.get_incident(scene.database, "spill"), zone=region("Xland"))
    starts = {id: row.effective_from for id, row in scene.rows(*plan.measures).items()}
    assert starts == {"a": day(-30), "b": day(-30), "c": day(0)}


def test_amending_an_amendment_corrects_it_or_follows_it_and_leaves_no_day_uncovered(scene, spill):
    spill(incidents.issue)
    zones = [{"zone": region("Cedar")}, {"zone": region("Yew")}, {"zone": region("Xland"), "starts": day(3)}]
    for changes in (*zones, {"starts": day(5)}):
        plan = incidents.measure_changed(incidents.get_incident(scene.database, "spill"), **changes)
        spill(incidents.amend, plan)
    assert plan.measures == (
        measure("North", ends=day(-1)),
        measure("Yew", starts=day(0), ends=day(4)),
        measure("Xland", starts=day(5)),
    )


def test_lifting_empties_the_list_once_it_is_issued(scene, spill):
    spill(incidents.issue)
    assert spill(incidents.lift).status == "in force"
    assert spill(incidents.issue).counts[:3] == (0, 0, 2)
    assert incidents.get_incident(scene.database, "spill").status == "lifted"
    with pytest.raises(GeocordonError, match="nothing to lift"):
        spill(incidents.lift)


def test_a_part_lifted_from_a_coming_day_stays_listed_until_then(scene, spill):
    spill(incidents.issue)
    spill(incidents.lift, starts=day(5), zone=region("Birch"))
    spill(incidents.issue)
    rows = incidents.issued(scene.database, "spill").rows
    assert {row.id: row.effective_until for row in rows} == {"a": None, "b": day(4)}
    assert [change.id for change in incidents.diff(scene.database, "spill", 1, 2).changes] == ["b"]


def test_a_failed_issue_leaves_no_trace(scene, spill):
    def fail_at_the_end(step, done, total):
        if (step, done) == ("Issuing", total):
            raise OSError

    with pytest.raises(OSError):
        spill(incidents.issue, progress=fail_at_the_end)
    assert scene.run("SELECT FROM geocordon.issued_row") == []
    assert len(incidents.audit_trail(scene.database, "spill")) == 1
    assert spill(incidents.issue).number == 1


def test_the_database_refuses_changes_to_what_was_issued(scene, spill):
    spill(incidents.issue)
    statements = [
        "UPDATE geocordon.incident SET name = 'other'",
        "UPDATE geocordon.version SET issued_by = ''",
    ]
    statements += ["DELETE FROM geocordon.version", "TRUNCATE geocordon.incident CASCADE"]
    for table in ("geocordon.issued_row", "geocordon.issued_measure", "geocordon.issued_site"):
        statements += [f"DELETE FROM {table}", f"TRUNCATE {table}", f"UPDATE {table} SET version_key = 2"]
        key = "" if table.endswith("site") else "'key', key + 100"
        copy = f"SELECT (jsonb_populate_record(t, jsonb_build_object({key}))).* FROM {table} AS t"
        statements.append(f"INSERT INTO {table} OVERRIDING SYSTEM VALUE {copy}")
    for statement in statements:
        with pytest.raises(GeocordonError, match="permanent record"):
            scene.run(statement)
