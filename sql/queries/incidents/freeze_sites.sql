INSERT INTO geocordon.issued_site (version_key, site_key, manufacturer_key, location_key, decision_key)
SELECT :key, key, manufacturer_key, location_key, decision_key FROM geocordon.screened_sites(CAST(:registers AS text[]))
