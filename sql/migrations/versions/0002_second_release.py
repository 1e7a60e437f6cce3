"""The statements are in ../0002."""

from alembic import op

from geocordon.sql import scripts

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for script in scripts(f"migrations/{revision}"):
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
