-- The holds that issued lists give sites: all of the latest list's, and an earlier list's on the sites that have
-- moved or left since, with the last day on which that list was the latest.
WITH list AS (
    SELECT key, number, CAST(issued_at AS date) AS first_day,
        CAST(lead(issued_at) OVER (ORDER BY number) AS date) - 1 AS last_day
    FROM geocordon.version WHERE incident_key = :incident
)
SELECT listed.site_key, number, CAST(holds AS text), first_day, last_day
FROM list
JOIN geocordon.issued_row AS listed ON version_key = list.key
WHERE (CAST(:sites AS bigint[]) IS NULL OR listed.site_key = ANY (CAST(:sites AS bigint[])))
    AND (last_day IS NULL OR last_day >= first_day AND (version_key, listed.site_key) IN (
        SELECT version_key, site_key
        FROM geocordon.issued_site AS earlier JOIN geocordon.site ON site.key = site_key
        WHERE version_key IN (SELECT key FROM list WHERE last_day >= first_day)
            AND (site.location_key <> earlier.location_key OR presence NOT IN ('present', 'absent'))
    ))
ORDER BY number DESC
