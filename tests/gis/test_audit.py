from datetime import date

import pytest
from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError

ANALYST = Actor("analyst@example.org", Role.ANALYST, signed_in=True)


def test_entries_come_back_newest_first_and_by_subject(bare_database):
    with bare_database.begin() as connection:
        audit.record(connection, ANALYST, "create", "spill", {"from": date(2020, 1, 2)})
        audit.record(connection, ANALYST, "create", "fire", {})
        audit.record(connection, ANALYST, "lift", "spill", {})
    assert [entry.subject for entry in audit.entries(bare_database, limit=2)] == ["spill", "fire"]
    lifted, created = audit.entries(bare_database, "spill")
    assert (lifted.action, created.actor, created.detail) == ("lift", ANALYST.name, {"from": "2020-01-02"})


@pytest.mark.parametrize(
    "statement",
    ["UPDATE geocordon.audit SET actor = ''", "DELETE FROM geocordon.audit", "TRUNCATE geocordon.audit"],
)
def test_the_database_refuses_changes_to_the_log(bare_database, statement):
    with pytest.raises(GeocordonError, match="permanent record"), bare_database.begin() as connection:
        connection.execute(text(statement))
