-- Sites that have every word somewhere, a firm with that very id first.
SELECT site.key
FROM geocordon.site
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
WHERE site.register_key = ANY(CAST(:registers AS integer[]))
    AND lower(concat_ws(' ', manufacturer.id, site.name, address, standard_address, products))
        LIKE ALL(CAST(:patterns AS text[]))
ORDER BY manufacturer.id = :text DESC, presence IN ('former', 'removed'), manufacturer.key, site.key
LIMIT :limit
