-- A firm's rows on all issued lists. Those of one site on successive versions have the same `run`.
WITH list AS (
    SELECT *, lead(issued_at) OVER later AS until, row_number() OVER later AS place
    FROM api.versions
    WINDOW later AS (PARTITION BY incident ORDER BY version)
)
SELECT incident, site_key, version AS number, issued_at, until,
    place - row_number() OVER (PARTITION BY incident, site_key ORDER BY version) AS run, reason_data,
    address, action, verdict, measures, reason, grounds
FROM geocordon.issued_row
JOIN list ON list.key = version_key
WHERE id = :firm AND register = :register
ORDER BY incident, site_key, version
