-- The credits of the sources of the countries that the shapes touch.
SELECT DISTINCT concat_ws('; ', title, nullif(vintage, ''), nullif(attribution, ''), nullif(licence, ''))
FROM geocordon.source
WHERE country IN (
    SELECT country
    FROM unnest(CAST(:shapes AS bytea[])) AS wkb, ST_GeomFromWKB(wkb, 4326) AS shape
    JOIN geocordon.unit ON ST_Intersects(shape, boundary)
    WHERE level <= 1
)
ORDER BY 1
