"""Alembic's entry point. It runs in the caller's transaction, so that an upgrade is all or nothing."""

from alembic import context

connection = context.config.attributes["connection"]
connection.exec_driver_sql("CREATE SCHEMA IF NOT EXISTS geocordon")
context.configure(connection=connection, version_table_schema="geocordon")
context.run_migrations()
