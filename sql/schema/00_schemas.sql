-- Schema geocordon, which the migration runner makes, is internal. Schema api is for SQL and GIS users.

CREATE SCHEMA IF NOT EXISTS api;
COMMENT ON SCHEMA api IS 'Views and functions for SQL and GIS users';
