SELECT register, id, name, code, site_detail.address, fault, site_detail.standard_address, importer, email, site_key
FROM measured
JOIN geocordon.site_detail ON site_key = key
WHERE fault IS NOT NULL
ORDER BY array_position(CAST(:faults AS text[]), fault), code, site_key
