SELECT
    (SELECT count(*) FROM (SELECT DISTINCT id FROM listed) AS firm) AS manufacturers,
    count(*) AS sites,
    count(*) FILTER (WHERE status IN ('ambiguous', 'conflict', 'unresolved')) AS to_review,
    count(*) FILTER (WHERE coordinate_check NOT IN ('agreeing', 'unchecked')) AS bad_coordinates,
    count(*) FILTER (WHERE site_type <> 'plant') AS not_plants,
    count(*) FILTER (WHERE reopened) AS reopened,
    (SELECT count(*) FROM listed WHERE was <> 'present') AS returned_sites,
    (SELECT count(*) FROM geocordon.site WHERE register_key = :register AND presence = 'absent') AS absent_sites,
    ARRAY(SELECT site_key FROM listed WHERE is_new OR was IN ('former', 'removed') ORDER BY 1) AS arrived
FROM geocordon.site
WHERE register_key = :register AND presence = 'present'
