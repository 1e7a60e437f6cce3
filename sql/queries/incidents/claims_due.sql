-- The latest issued version of each incident, and whether its stored claims are behind.
SELECT incident_key, digest, CAST(countries AS text), is_met,
    EXISTS (SELECT FROM geocordon.site_change WHERE NOT is_judged) AS has_changed_sites
FROM geocordon.due_basis
ORDER BY incident_key
