"""Create the schema from the files in schema/, in name order."""

from alembic import op

from geocordon.sql import FOLDER

revision = "0001"
down_revision = None


def upgrade() -> None:
    connection = op.get_bind().execution_options(no_parameters=True)
    for path in sorted((FOLDER / "schema").glob("*.sql")):
        connection.exec_driver_sql(path.read_text(encoding="utf-8"))
