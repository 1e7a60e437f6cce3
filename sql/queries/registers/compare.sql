-- The file's sites, each beside what the register has for it.
CREATE TEMPORARY TABLE listed ON COMMIT DROP AS
WITH repeated AS (
    SELECT id, address_key FROM incoming GROUP BY id, address_key HAVING count(*) > 1
),
merged AS (
    SELECT number, id, name, address, country, coordinates, products, address_key, fingerprint,
        CASE WHEN details IS NULL THEN '[]' ELSE jsonb_build_array(details) END AS details
    FROM incoming
    WHERE NOT EXISTS (SELECT FROM repeated WHERE (id, address_key) = (incoming.id, incoming.address_key))
    UNION ALL
    SELECT min(number), id,
        coalesce(string_agg(DISTINCT nullif(name, ''), ' / '), ''),
        min(address), min(country), min(coordinates),
        coalesce(string_agg(DISTINCT nullif(products, ''), '; '), ''),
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
    site.key IS NULL AS is_new,
    site.key IS NOT NULL AND (site.fingerprint, site.presence) <> (merged.fingerprint, 'present') AS is_changed,
    site.key IS NULL OR site.presence IN ('former', 'removed') AS has_arrived,
    site.key IS NULL OR site.presence IN ('former', 'removed')
        OR (site.name, site.address) <> (merged.name, merged.address) AS to_locate
FROM merged
LEFT JOIN geocordon.manufacturer ON manufacturer.register_key = :register AND manufacturer.id = merged.id
LEFT JOIN geocordon.site ON site.manufacturer_key = manufacturer.key AND site.address_key = merged.address_key
ORDER BY merged.number;

ANALYZE listed (id, manufacturer_key, site_key, is_new, is_changed, to_locate);

-- The register's sites that the file lacks. They count as moved only if the firm has as many new ones:
-- otherwise the file may be partial, and nobody can tell which site has gone.
CREATE TEMPORARY TABLE missing ON COMMIT DROP AS
WITH arrived AS (
    SELECT manufacturer_key, count(*) FILTER (WHERE has_arrived AND address <> '') AS sites
    FROM listed
    GROUP BY manufacturer_key
)
SELECT site.key AS site_key,
    site.manufacturer_key,
    arrived.sites IS NOT NULL AS firm_is_listed,
    site.presence AS was,
    site.decision_key IS NOT NULL OR site.reopened AS was_decided,
    CASE
        WHEN arrived.sites >= count(*) OVER (PARTITION BY site.manufacturer_key) THEN 'former'
        WHEN :complete THEN 'removed'
        ELSE 'absent'
    END AS presence
FROM geocordon.site
LEFT JOIN arrived USING (manufacturer_key)
WHERE site.register_key = :register AND site.presence IN ('present', 'absent')
    AND NOT EXISTS (SELECT FROM listed WHERE listed.site_key = site.key);

ANALYZE missing;

CREATE TEMPORARY TABLE pending ON COMMIT DROP AS
SELECT site_key, name, address, country, coordinates, decision_key FROM listed WHERE to_locate;
