-- The file's sites, each beside what the register has for it.
CREATE TEMPORARY TABLE listed ON COMMIT DROP AS
WITH repeated AS (
    SELECT id, address_key FROM incoming GROUP BY id, address_key HAVING count(*) > 1
),
merged AS (
    SELECT number, id, name, address, country, coordinates, products, importer, email, phone, expiry, expires, words,
        type_in_heading, address_key, fingerprint, CASE WHEN details IS NULL THEN '[]' ELSE jsonb_build_array(details) END AS details
    FROM incoming
    WHERE NOT EXISTS (SELECT FROM repeated WHERE (id, address_key) = (incoming.id, incoming.address_key))
    UNION ALL
    SELECT min(number), id,
        coalesce(string_agg(DISTINCT nullif(name, ''), ' / '), ''),
        min(address), min(country), min(coordinates),
        coalesce(string_agg(DISTINCT nullif(products, ''), '; '), ''),
        coalesce(string_agg(DISTINCT nullif(importer, ''), '; '), ''),
        coalesce(string_agg(DISTINCT nullif(email, ''), '; '), ''),
        coalesce(string_agg(DISTINCT nullif(phone, ''), '; '), ''),
        coalesce(string_agg(DISTINCT nullif(expiry, ''), '; '), ''),
        CASE WHEN bool_and(expires IS NOT NULL OR expiry = '') THEN max(expires) END,
        string_agg(DISTINCT words, ' '),
        max(type_in_heading),
        address_key,
        CAST(mod(sum(fingerprint), 9223372036854775807) AS bigint),
        coalesce(jsonb_agg(details ORDER BY number) FILTER (WHERE details IS NOT NULL), '[]')
    FROM incoming
    JOIN repeated USING (id, address_key)
    GROUP BY id, address_key
)
SELECT merged.*,
    manufacturer.key AS manufacturer_key,
    manufacturer.name AS known_name,
    coalesce(site.key, nextval('geocordon.site_key_seq')) AS site_key,
    site.decision_key,
    site.presence AS was,
    site.key IS NULL AS is_new,
    site.key IS NOT NULL AND (
        site.fingerprint, site.presence, site.words, site.type_in_heading,
        site.importer, site.email, site.phone, site.expiry, site.expires
    ) IS DISTINCT FROM (
        merged.fingerprint, 'present', merged.words, merged.type_in_heading,
        merged.importer, merged.email, merged.phone, merged.expiry, merged.expires
    ) AS is_changed,
    site.key IS NULL OR site.presence IN ('former', 'removed')
        OR (site.name, site.address) <> (merged.name, merged.address) AS to_locate
FROM merged
LEFT JOIN geocordon.manufacturer ON manufacturer.register_key = :register AND manufacturer.id = merged.id
LEFT JOIN geocordon.site ON site.manufacturer_key = manufacturer.key AND site.address_key = merged.address_key
ORDER BY merged.number;

ANALYZE listed (id, manufacturer_key, site_key, was, is_new, is_changed, to_locate);

-- The register's screened sites that the file lacks. Nobody can tell from a file that they have closed.
CREATE TEMPORARY TABLE missing ON COMMIT DROP AS
SELECT site.key AS site_key, site.manufacturer_key, site.presence AS was
FROM geocordon.site
WHERE site.register_key = :register AND site.presence IN ('present', 'absent')
    AND NOT EXISTS (SELECT FROM listed WHERE listed.site_key = site.key);

ANALYZE missing;
