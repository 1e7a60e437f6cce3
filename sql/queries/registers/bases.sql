SELECT DISTINCT country_code, verified_with
FROM geocordon.site
WHERE presence IN ('present', 'absent') AND verified_with IS NOT NULL
