-- A layer for QGIS: how many listed sites has each level-2 unit?
SELECT unit.key, unit.level1, unit.level2, counted.sites, unit.geom
FROM (
    SELECT country_code, level2_code, count(DISTINCT site_key) AS sites FROM api.affected GROUP BY 1, 2
) AS counted
JOIN api.hierarchy AS unit USING (country_code, level2_code)
WHERE unit.level = 2
ORDER BY counted.sites DESC, unit.key;
