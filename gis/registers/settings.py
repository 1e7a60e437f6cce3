"""Numbers that users set, such as costs and thresholds. The defaults stay with the code that uses them."""

from collections.abc import Mapping

from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database


def read_settings(database: Database, topic: str) -> dict[str, float]:
    statement = text("SELECT name, value FROM geocordon.setting WHERE topic = :topic ORDER BY name")
    with database.begin() as connection:
        return dict(connection.execute(statement, {"topic": topic}).all())


def write_settings(
    database: Database, topic: str, values: Mapping[str, float | None], actor: Actor | None
) -> None:
    """None puts a setting back to its default."""
    actor = actor or local_actor()
    actor.require(Role.APPROVER)
    forget = text("DELETE FROM geocordon.setting WHERE topic = :topic AND name = :name")
    keep = text(
        "INSERT INTO geocordon.setting VALUES (:topic, :name, :value)"
        " ON CONFLICT (topic, name) DO UPDATE SET value = :value"
    )
    with database.begin() as connection:
        for name, value in values.items():
            connection.execute(
                forget if value is None else keep, {"topic": topic, "name": name, "value": value}
            )
        audit.record(connection, actor, "set", topic, values)
