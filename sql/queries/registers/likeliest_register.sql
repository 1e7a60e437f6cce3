-- The user's register of which the file is a new edition: they share most of the firms of one or the other.
WITH shared AS (
    SELECT manufacturer.register_key, count(DISTINCT manufacturer.key) AS firms
    FROM incoming
    JOIN geocordon.manufacturer ON ltrim(manufacturer.id, '0') = ltrim(incoming.id, '0')
    JOIN geocordon.site ON site.manufacturer_key = manufacturer.key
    WHERE site.presence IN ('present', 'absent')
        AND (site.address_key = incoming.address_key OR (site.name <> '' AND lower(site.name) = lower(incoming.name)))
    GROUP BY manufacturer.register_key
)
SELECT register.name
FROM shared
JOIN geocordon.register ON register.key = shared.register_key
WHERE NOT register.is_sample AND 2 * shared.firms > least(
    (SELECT count(DISTINCT id) FROM incoming),
    (SELECT count(*) FROM geocordon.manufacturer WHERE register_key = register.key)
)
ORDER BY register.name = :file_stem DESC, shared.firms DESC, register.key
LIMIT 1
