-- The sites that are not listed, but whose plant may be in the zone. A register that is gone has none.
SELECT {columns}
FROM geocordon.site_detail
WHERE register = ANY (CAST(:registers AS text[])) AND presence IN ('present', 'absent')
    AND geocordon.is_flagged(site_type, nullif(country_code, ''), (SELECT geocordon.zone_countries(CAST(:zone AS jsonb))))
    AND site_key NOT IN (SELECT unnest(CAST(:listed AS bigint[])))
ORDER BY name, site_key
