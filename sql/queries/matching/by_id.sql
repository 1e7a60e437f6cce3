-- Every site that the firms with these ids have or had: the fields of gis.matching.firms.Registered.
SELECT site.key, register.name, manufacturer.id, coalesce(nullif(site.name, ''), manufacturer.name), address,
    coalesce(country_code, ''), status, level1_code, level2_code, level3_code, location_key, presence, expires
FROM geocordon.manufacturer
JOIN geocordon.register ON register.key = manufacturer.register_key
JOIN geocordon.site ON site.manufacturer_key = manufacturer.key
WHERE manufacturer.id = ANY (CAST(:ids AS text[])) AND register.name = ANY (CAST(:registers AS text[]))
ORDER BY presence <> 'present', presence <> 'absent', site.key
