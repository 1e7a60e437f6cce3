-- The sites that an import may change, before it does: each firm's id, its standing, and the site before and after.
WITH touched AS (
    SELECT site_key, id, manufacturer_key IS NULL AS is_new_firm, true AS is_in_file,
        jsonb_build_array(name, address, country, coordinates, products, details) AS later
    FROM listed
    WHERE is_new OR is_changed
    UNION ALL
    SELECT site_key, id, false, in_file.key IS NOT NULL, NULL
    FROM missing
    JOIN geocordon.manufacturer ON manufacturer.key = missing.manufacturer_key
    LEFT JOIN (SELECT DISTINCT manufacturer_key AS key FROM listed) AS in_file ON in_file.key = manufacturer.key
)
SELECT id, is_new_firm, is_in_file, site.presence,
    CASE WHEN site.key IS NOT NULL THEN jsonb_build_array(name, address, country, coordinates, products, details) END,
    later
FROM touched
LEFT JOIN geocordon.site ON site.key = site_key
ORDER BY id, site_key
