-- The stored claims on all the sites that these firms have or had, in the order in which api.match ranks ties.
SELECT register.name, id, incident_key, site_key, address, claim_key
FROM geocordon.manufacturer
JOIN geocordon.register ON register.key = manufacturer.register_key
JOIN geocordon.site ON site.manufacturer_key = manufacturer.key
JOIN geocordon.site_claim ON site_key = site.key
WHERE id = ANY (CAST(:ids AS text[]))
ORDER BY incident_key, site_key
