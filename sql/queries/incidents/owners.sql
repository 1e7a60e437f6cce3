-- Each screened firm that an id or a site's key may mean, with the name and address of that site or its first.
SELECT DISTINCT ON (register.name) register.name AS register, manufacturer.id, site.name, site.address
FROM geocordon.screened_sites(CAST(:registers AS text[])) AS site
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
JOIN geocordon.register ON register.key = site.register_key
WHERE :register IN ('', register.name) AND :firm IN ('', manufacturer.id)
    AND (CAST(:site AS bigint) IS NULL OR site.key = :site)
ORDER BY register.name, site.key
