SELECT register.name, is_sample, version,
    count(DISTINCT site.manufacturer_key),
    count(*),
    count(*) FILTER (WHERE presence = 'absent'),
    count(*) FILTER (WHERE status IN ('ambiguous', 'conflict', 'unresolved')),
    file_name, imported_at
FROM geocordon.register
JOIN geocordon.site ON site.register_key = register.key AND presence IN ('present', 'absent')
GROUP BY register.key
ORDER BY is_sample, register.name
