-- A site whose own words say nothing is a likely office if many firms give its address, or most of its
-- neighbours are offices by their words.
WITH screened AS (
    SELECT key, register_key, name, address_key, neighbourhood, type_in_words, type_in_heading, site_type, decision_key
    FROM geocordon.site
    WHERE register_key = ANY(CAST(:registers AS integer[])) AND presence IN ('present', 'absent')
),
repeated AS (
    SELECT register_key, address_key
    FROM screened
    WHERE neighbourhood IS NOT NULL
    GROUP BY register_key, address_key
    HAVING count(*) >= :firms_sharing
),
shared AS (
    SELECT register_key, address_key
    FROM screened
    JOIN repeated USING (register_key, address_key)
    GROUP BY register_key, address_key
    HAVING count(DISTINCT lower(name)) >= :firms_sharing
),
among_offices AS (
    SELECT register_key, neighbourhood
    FROM screened
    WHERE neighbourhood IS NOT NULL
    GROUP BY register_key, neighbourhood
    HAVING count(*) FILTER (WHERE type_in_words = 'office') >= greatest(:office_neighbours, (count(*) + 1) / 2)
),
typed AS (
    SELECT key, site_type AS was, CASE
        WHEN decision_key IS NOT NULL THEN 'plant'  -- a reviewer has said where the plant is
        WHEN type_in_words <> 'plant' THEN type_in_words
        WHEN type_in_heading <> '' THEN type_in_heading
        WHEN type_in_words = 'plant' THEN 'plant'
        WHEN shared.address_key IS NOT NULL OR among_offices.neighbourhood IS NOT NULL THEN 'office'
        ELSE 'plant'
    END AS site_type
    FROM screened
    LEFT JOIN shared USING (register_key, address_key)
    LEFT JOIN among_offices USING (register_key, neighbourhood)
)
UPDATE geocordon.site
SET site_type = typed.site_type
FROM typed
WHERE site.key = typed.key AND typed.site_type <> typed.was
