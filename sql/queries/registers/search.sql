-- Sites that have every word somewhere, as it is typed or folded. A firm with that very id comes first.
SELECT site.key
FROM geocordon.site
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
WHERE site.register_key = ANY(CAST(:registers AS integer[])) AND NOT EXISTS (
    SELECT FROM unnest(CAST(:typed AS text[]), CAST(:folded AS text[])) AS word (typed, folded)
    WHERE (folded = '' OR strpos(words, folded) = 0)
        AND strpos(lower(concat_ws(' ', manufacturer.id, site.name, address, standard_address, products)), typed) = 0
)
ORDER BY manufacturer.id = :text DESC, presence IN ('former', 'removed'), strpos(lower(site.name), lower(:text)) = 0,
    manufacturer.key, presence <> 'present', site.key
LIMIT :limit
