-- The register and id of each screened firm that an exemption may mean.
SELECT register.name, manufacturer.id
FROM geocordon.register
JOIN geocordon.manufacturer ON manufacturer.register_key = register.key
WHERE register.key = ANY (geocordon.register_keys(CAST(:registers AS text[])))
    AND :register IN ('', register.name)
    AND manufacturer.id = coalesce(nullif(:firm, ''), (
        SELECT id FROM geocordon.site JOIN geocordon.manufacturer ON manufacturer.key = manufacturer_key WHERE site.key = :site
    ))
    AND EXISTS (
        SELECT FROM geocordon.site
        WHERE manufacturer_key = manufacturer.key AND key = coalesce(:site, key) AND presence IN ('present', 'absent')
    )
ORDER BY 1
