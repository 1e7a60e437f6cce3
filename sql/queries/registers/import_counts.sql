SELECT
    (SELECT count(*) FROM (SELECT DISTINCT id FROM listed) AS firm) AS manufacturers,
    count(*) AS sites,
    count(*) FILTER (WHERE status IN ('ambiguous', 'conflict', 'unresolved')) AS to_review,
    count(*) FILTER (WHERE coordinate_check NOT IN ('agreeing', 'unchecked')) AS bad_coordinates,
    count(*) FILTER (WHERE site_type <> 'plant') AS not_plants,
    count(*) FILTER (WHERE reopened) AS reopened,
    (SELECT count(*) FROM missing WHERE presence = 'former') AS moved_sites,
    (SELECT count(*) FROM missing WHERE presence = 'absent') AS absent_sites
FROM geocordon.site
WHERE register_key = :register AND presence = 'present'
