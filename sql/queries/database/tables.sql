-- The tables that a backup holds, each with the columns that COPY can fill.
SELECT relname::text, array_agg(attname::text ORDER BY attnum)
FROM pg_class
JOIN pg_attribute ON attrelid = pg_class.oid
WHERE relnamespace = 'geocordon'::regnamespace AND relkind = 'r'
    AND relname NOT IN ('alembic_version', 'reader_login')
    AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
GROUP BY relname
ORDER BY relname
