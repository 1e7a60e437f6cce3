-- The sites that each later audit entry's transaction changed, and where they were screened before and after.
SELECT audit.key, locations, register.name, manufacturer.id, site.key
FROM geocordon.audit
JOIN geocordon.site_change USING (at)
JOIN geocordon.site ON site.key = site_key
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
JOIN geocordon.register ON register.key = site.register_key
WHERE audit.key > :since AND register.key = ANY (geocordon.register_keys(CAST(:registers AS text[])))
    AND (audit.subject = 'site ' || site.key OR audit.subject NOT LIKE 'site %')
