"""The feed for customs. tests/gis/incidents/test_oracle.py also plays it day by day."""

import csv
from datetime import timedelta

import pytest
import time_machine
from scene import day, measure

from geocordon.gis.errors import GeocordonError
from geocordon.gis.exports import feed, feed_changes
from geocordon.gis.incidents import Exemption, NamedFirm, Plan, create


def changes(scene, since):
    return [
        (each.change, each.row.id, each.cause, each.day) for each in feed_changes(scene.database, since).rows
    ]


def test_the_feed_has_a_row_for_each_firm_measure_code_and_span_of_days(scene):
    scene.site("Alder", id="a")
    scene.site("Birch", id="a")
    scene.site("Yew", id="red")
    fish = measure("North", name="fish", hs=("03", "1604"), except_hs=("0307",))
    scene.issue(fish, exemptions=(Exemption("Audited", day(5), firm="a", starts=day(3)),))
    scene.issue(measure(None, "test", firms=(NamedFirm("red"),), starts=day(9)), name="red list")
    create(scene.database, "only a draft", Plan((measure("Xland"),)))
    rows = feed(scene.database).rows
    assert [
        (row.id, row.hs_code, row.except_hs, row.action, row.effective_from, row.effective_until)
        for row in rows
    ] == [
        ("a", "03", "0307", "ban", day(-30), day(2)),
        ("a", "03", "0307", "exempt", day(3), day(5)),
        ("a", "03", "0307", "ban", day(6), None),
        ("a", "1604", "", "ban", day(-30), day(2)),
        ("a", "1604", "", "exempt", day(3), day(5)),
        ("a", "1604", "", "ban", day(6), None),
        ("red", "", "", "test", day(9), None),
    ]


def test_changes_over_several_versions_and_days_each_have_their_own_cause_and_day(scene):
    scene.site("Alder", id="stays")
    scene.site("Cedar", id="lapses")
    moved = scene.site("Birch", id="moves")
    scene.issue(measure("North"))
    scene.issue(measure("Cedar", ends=day(2)), name="brief")
    first, second_day, fourth_day, long_ago = feed(scene.database).id, day(1), day(3), day(-30)
    assert changes(scene, first) == []
    with time_machine.travel(timedelta(1)):
        scene.move(moved, "Yew")
        scene.issue()
    with time_machine.travel(timedelta(6)):
        scene.site("Alder", id="new")
        scene.issue()
        assert changes(scene, first) == [
            ("added", "new", "new in the register", long_ago),
            ("removed", "lapses", "ended", fourth_day),
            ("removed", "moves", "verified again with a new model or entry", second_day),
        ]
        assert changes(scene, feed_changes(scene.database, first).id) == []


def test_the_command_writes_a_feed_and_the_changes_since_it(scene, run_command, tmp_path):
    scene.site("Alder", id="a")
    empty = run_command("feed", "--output", tmp_path / "feed.csv").stdout.split()[-1]
    scene.issue(measure("North", products=("수산물",)))
    run_command("feed", "--since", empty, "--output", tmp_path / "feed.csv")
    rows = list(csv.DictReader((tmp_path / "feed.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {(row["change"], row["cause"], row["since_feed"]) for row in rows} == {
        ("added", "first list", empty)
    }
    assert {"03", "1604"} <= {row["hs_code"] for row in rows}
    for wrong in "", "feed.csv", "20261340-0-e3b0c44298", empty.replace("-0-", "-1-"), f"2999{empty[4:]}":
        with pytest.raises(GeocordonError, match="is not"):
            feed_changes(scene.database, wrong)
