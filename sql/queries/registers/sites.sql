SELECT site.key, register.name, manufacturer.id, coalesce(nullif(site.name, ''), manufacturer.name),
    address, country, products, presence, coalesce(country_code, ''), coalesce(standard_address, ''),
    status, confidence, quality_score, validity, lat, lon, radius_km, notes, site_type,
    coordinates, coordinate_check, asked_at, reopened, details, importer, email, phone, expiry, expires
FROM unnest(CAST(:keys AS bigint[])) WITH ORDINALITY AS wanted (key, number)
JOIN geocordon.site USING (key)
JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
JOIN geocordon.register ON register.key = site.register_key
ORDER BY number
