-- The gazetteer's version, and the digest of each loaded country.
SELECT coalesce(max(version), 0), coalesce(json_object_agg(code, digest), '{}')
FROM geocordon.country
WHERE digest IS NOT NULL
