-- Screened sites that were verified with one of `bases`, or that may lie in one of `countries`.
CREATE TEMPORARY TABLE pending ON COMMIT DROP AS
SELECT key AS site_key, name, address, country, coordinates, decision_key
FROM geocordon.site
WHERE presence IN ('present', 'absent') AND verified_with IS NOT NULL AND (
    verified_with = ANY(CAST(:bases AS bigint[]))
    OR country_code = ANY(CAST(:countries AS text[]))
    OR location_key IN (
        SELECT candidate.location_key
        FROM geocordon.candidate
        LEFT JOIN geocordon.unit ON unit.key = candidate.unit_key
        WHERE unit.key IS NULL OR unit.country = ANY(CAST(:countries AS text[]))
    )
)
