WITH made AS (INSERT INTO geocordon.gazetteer_version (cause) VALUES (:cause) RETURNING version)
UPDATE geocordon.country
SET pack_digest = :pack_digest, digest = :digest, version = made.version, name = :name,
    outline = ST_GeomFromWKB(:outline, 4326)
FROM made
WHERE code = :country
RETURNING made.version
