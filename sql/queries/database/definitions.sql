-- Our views, functions and types, and all that depends on them. `ours` names those of schema api.
-- Each comes after what it depends on. A view is given as itself, where pg_depend gives its rule or its row type.
WITH RECURSIVE defined AS (
    SELECT 'pg_class'::regclass::oid AS class, oid, relnamespace AS schema, relname AS name
    FROM pg_class WHERE relkind = 'v'
    UNION ALL
    SELECT 'pg_proc'::regclass::oid, oid, pronamespace, proname FROM pg_proc
    UNION ALL
    SELECT 'pg_type'::regclass::oid, pg_type.oid, typnamespace, typname
    FROM pg_type LEFT JOIN pg_class ON pg_class.oid = typrelid
    WHERE typtype IN ('e', 'd') OR relkind = 'c'
), own AS (
    SELECT class, oid FROM defined
    WHERE schema = 'geocordon'::regnamespace OR schema = 'api'::regnamespace AND name = ANY(CAST(:ours AS text[]))
), reached AS (
    SELECT class, oid, 0 AS depth, false AS is_part FROM own
    UNION
    SELECT CASE WHEN ev_class IS NULL THEN classid ELSE 'pg_class'::regclass::oid END, coalesce(ev_class, objid),
        depth + 1, deptype = 'i'
    FROM reached
    JOIN pg_depend ON (refclassid, refobjid) = (class, reached.oid)
    LEFT JOIN pg_rewrite ON classid = 'pg_rewrite'::regclass AND pg_rewrite.oid = objid
    WHERE ev_class IS DISTINCT FROM reached.oid
)
SELECT upper(object.type) AS kind, object.identity AS name, (class, reached.oid) IN (SELECT * FROM own) AS is_ours,
    CASE WHEN view.oid IS NOT NULL THEN ARRAY[
        format(
            'CREATE VIEW %s %s AS %s', object.identity,
            'WITH (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(view.oid)
        ),
        format('COMMENT ON VIEW %s IS %L', object.identity, obj_description(view.oid, 'pg_class')),
        format('ALTER VIEW %s OWNER TO %s', object.identity, relowner::regrole)
    ] END AS remaking,
    ARRAY(
        SELECT format(
            'GRANT %s ON %s TO %s', privilege_type, object.identity,
            CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
        )
        FROM aclexplode(relacl) WHERE grantee <> relowner
    ) AS grants
FROM (SELECT class, oid, max(depth) AS depth FROM reached GROUP BY 1, 2 HAVING NOT bool_or(is_part)) AS reached
CROSS JOIN pg_identify_object(class, reached.oid, 0) AS object
LEFT JOIN pg_class AS view ON class = 'pg_class'::regclass AND view.oid = reached.oid AND relkind = 'v'
WHERE NOT (object.type = 'trigger' AND object.identity LIKE '% on geocordon.%')
ORDER BY depth
