-- What an import does to each firm that it does not leave as it was.
WITH touched AS (
    SELECT id, name, CASE WHEN manufacturer_key IS NULL THEN 'new' ELSE 'changed' END AS change
    FROM listed
    WHERE is_new OR is_changed
    UNION ALL
    SELECT manufacturer.id, manufacturer.name,
        CASE
            WHEN NOT missing.firm_is_listed THEN missing.presence
            WHEN missing.was <> missing.presence THEN 'changed'
        END
    FROM missing
    JOIN geocordon.manufacturer ON manufacturer.key = missing.manufacturer_key
)
SELECT id, min(name), change FROM touched WHERE change IS NOT NULL GROUP BY id, change ORDER BY change, id
