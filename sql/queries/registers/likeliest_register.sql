-- The user's register of which the file is a new edition: they share most of the firms of one or the other.
-- A file's name proves nothing, since many publishers call theirs export.csv. It only settles a tie.
WITH shared AS (
    SELECT site.register_key, site.manufacturer_key, site.presence
    FROM incoming
    JOIN geocordon.manufacturer ON ltrim(manufacturer.id, '0') = ltrim(incoming.id, '0')
    JOIN geocordon.site ON site.manufacturer_key = manufacturer.key
    WHERE site.address_key = incoming.address_key OR (site.name <> '' AND lower(site.name) = lower(incoming.name))
    UNION
    SELECT site.register_key, site.manufacturer_key, site.presence
    FROM incoming
    JOIN geocordon.site ON lower(site.name) = lower(incoming.name)
    JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
    WHERE id_is_made AND site.name <> '' AND (starts_with(manufacturer.id, 'G-') OR incoming.details ? 'id as given')
        AND incoming.name IN (SELECT name FROM incoming WHERE id_is_made GROUP BY name HAVING count(*) < 10)
),
counted AS (
    SELECT register_key, count(DISTINCT manufacturer_key) AS firms, bool_or(presence IN ('present', 'absent')) AS is_screened
    FROM shared
    GROUP BY register_key
)
SELECT register.name
FROM counted
JOIN geocordon.register ON register.key = counted.register_key
WHERE NOT register.is_sample AND 2 * firms + CAST(register.name = :file_stem AS integer) > least(
    (SELECT count(DISTINCT id) FROM incoming),
    (SELECT count(*) FROM geocordon.manufacturer WHERE register_key = register.key)
)
ORDER BY is_screened DESC, register.name = :file_stem DESC, firms DESC, register.key
LIMIT 1
