-- Which sites lie in an issued zone but are not on its list, such as those registered since? This screens the
-- zones' polygons, so it is a first look; `geocordon incident diff` gives the exact answer.
SELECT DISTINCT zone.incident, site.id, site.name
FROM api.zones AS zone, api.screen(zone.geom) AS site
WHERE site.verdict = 'inside'
    AND NOT EXISTS (SELECT FROM api.affected WHERE incident = zone.incident AND site_key = site.key)
ORDER BY 1, 2;
