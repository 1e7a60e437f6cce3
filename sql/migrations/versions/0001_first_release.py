"""The statements are in ../0001."""

from alembic import op

from geocordon.sql import scripts

revision = "0001"
down_revision = None


def upgrade() -> None:
    for script in scripts(f"migrations/{revision}"):
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
