-- The sites that are screened, those of one unit together.
SELECT site.key, register.name, manufacturer.id, coalesce(nullif(site.name, ''), manufacturer.name), address,
    coalesce(country_code, ''), status, level1_code, level2_code, level3_code
FROM geocordon.screened_sites(CAST(:registers AS text[])) AS site
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
JOIN geocordon.register ON register.key = site.register_key
ORDER BY country_code, level1_code, level2_code, level3_code, site.key
