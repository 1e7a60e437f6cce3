-- Where a version, or with no number today's data, takes the sites of these sites' firms to be.
WITH state AS (
    SELECT site_key, manufacturer_key, location_key, decision_key
    FROM geocordon.issued_site
    WHERE version_key = (
        SELECT version.key FROM geocordon.version JOIN geocordon.incident ON incident.key = incident_key
        WHERE name = :incident AND number = :number
    )
    UNION ALL
    SELECT key, manufacturer_key, location_key, decision_key
    FROM geocordon.screened_sites(CAST(:registers AS text[]))
    WHERE CAST(:number AS integer) IS NULL
)
SELECT * FROM state
WHERE manufacturer_key IN (
    SELECT manufacturer_key FROM geocordon.site JOIN unnest(CAST(:sites AS bigint[])) AS key USING (key)
)
