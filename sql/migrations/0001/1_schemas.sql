-- Schema geocordon, which the migration runner makes, is internal. Schema api is for SQL and GIS users.

CREATE SCHEMA IF NOT EXISTS api;
COMMENT ON SCHEMA api IS 'Views and functions for SQL and GIS users';

-- The password of the read-only role. It belongs to this server, so backups leave it out.
CREATE TABLE IF NOT EXISTS geocordon.reader_login (
    role text PRIMARY KEY,
    password text NOT NULL
);
