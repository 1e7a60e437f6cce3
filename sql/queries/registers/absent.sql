-- The fields of gis.registers.AbsentSite.
SELECT site.key, manufacturer.id, coalesce(nullif(site.name, ''), manufacturer.name), site.address,
    coalesce((
        SELECT string_agg(
            CASE WHEN other.name = site.name THEN other.address ELSE other.name || ', ' || other.address END, '; '
            ORDER BY other.key
        )
        FROM geocordon.site AS other
        WHERE other.manufacturer_key = site.manufacturer_key AND other.presence = 'present'
    ), ''),
    coalesce(decision.place, '')
FROM geocordon.site
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
LEFT JOIN geocordon.decision ON decision.key = site.decision_key
WHERE site.register_key = :register AND site.presence = 'absent'
ORDER BY manufacturer.id, site.key
