-- Makes the register what `listed` and `missing` say. New sites come with their rows of `located`.
INSERT INTO geocordon.manufacturer (register_key, id, name)
SELECT :register, id, name
FROM (SELECT DISTINCT ON (id) id, name, number FROM listed WHERE manufacturer_key IS NULL ORDER BY id, number) AS firm
ORDER BY number;

UPDATE geocordon.manufacturer
SET name = renamed.name
FROM (
    SELECT DISTINCT ON (manufacturer_key) manufacturer_key, name
    FROM listed
    WHERE manufacturer_key IN (SELECT manufacturer_key FROM listed WHERE to_locate)
    ORDER BY manufacturer_key, number
) AS renamed
WHERE manufacturer.key = renamed.manufacturer_key AND renamed.name NOT IN ('', manufacturer.name);

INSERT INTO geocordon.site (
    key, manufacturer_key, register_key, name, address, country, coordinates, products, details,
    importer, email, phone, expiry, expires, words, type_in_heading, address_key, fingerprint, reopened, site_type,
    country_code, level1, level1_code, level1_native, level2, level2_code, level2_native,
    level3, level3_code, level3_native, postcode, standard_address, status, confidence, quality_score,
    lat, lon, radius_km, notes, location_key, type_in_words, neighbourhood, coordinate_check,
    verified_with
)
SELECT listed.site_key, manufacturer.key, :register, listed.name, address, country, coordinates, products, details,
    importer, email, phone, expiry, expires, words, type_in_heading, address_key, fingerprint, reopened,
    coalesce(type_in_words, 'plant'),
    country_code, level1, level1_code, level1_native, level2, level2_code, level2_native,
    level3, level3_code, level3_native, postcode, standard_address, status, confidence, quality_score,
    lat, lon, radius_km, notes, location_key, type_in_words, neighbourhood, coordinate_check,
    verified_with
FROM listed
JOIN located USING (site_key)
JOIN geocordon.manufacturer ON manufacturer.register_key = :register AND manufacturer.id = listed.id
WHERE listed.is_new;

UPDATE geocordon.site
SET (
    name, address, country, coordinates, products, details, importer, email, phone, expiry, expires, words, type_in_heading,
    fingerprint, presence
) = (
    listed.name, listed.address, listed.country, listed.coordinates, listed.products, listed.details,
    listed.importer, listed.email, listed.phone, listed.expiry, listed.expires, listed.words, listed.type_in_heading,
    listed.fingerprint, 'present'
)
FROM listed
WHERE site.key = listed.site_key AND listed.is_changed;

UPDATE geocordon.site
SET presence = 'absent'
FROM missing
WHERE site.key = missing.site_key AND missing.was = 'present';

-- Screening is planned from these statistics, and may follow at once.
ANALYZE geocordon.manufacturer (key, register_key), geocordon.location, geocordon.candidate,
    geocordon.site (
        key, manufacturer_key, register_key, presence, location_key, site_type, status, address_key, neighbourhood
    );
