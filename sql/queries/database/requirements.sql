SELECT current_database() AS name,
       current_user AS role,
       current_setting('server_version_num')::integer / 10000 AS major,
       current_setting('server_encoding') AS encoding,
       current_setting('is_superuser')::boolean AS is_superuser,
       has_database_privilege(current_database(), 'CREATE') AS may_create,
       to_regnamespace('api') IS NOT NULL AS has_api,
       (SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'postgis') AS postgis,
       (SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'postgis') AS postgis_schema
