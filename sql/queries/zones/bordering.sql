-- The neighbours of the units, other than those that lie in one of them.
SELECT key FROM geocordon.unit
WHERE key IN (SELECT geocordon.neighbours(home) FROM unnest(CAST(:keys AS bigint[])) AS home)
    AND NOT path && CAST(:keys AS bigint[])
ORDER BY country, code
