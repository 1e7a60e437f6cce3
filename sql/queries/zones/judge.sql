-- The verdict on each numbered set of candidates: the fields of gis.zones.Judgement.
WITH given AS (
    SELECT *, false AS is_pin
    FROM unnest(
        CAST(:numbers AS bigint[]), CAST(:units AS bigint[]), CAST(:formers AS bigint[]),
        CAST(:probabilities AS real[]), CAST(:lats AS float[]), CAST(:lons AS float[]), CAST(:radii AS real[])
    ) AS given (location_key, unit_key, former_key, probability, lat, lon, radius_km)
)
SELECT coalesce(CAST(verdict AS text), 'outside'), coalesce(reason, geocordon.reason('outside', NULL, NULL)),
    coalesce(share, 0), distance_km, coalesce(reached_by, '')
FROM (SELECT DISTINCT location_key FROM given) AS location
LEFT JOIN geocordon.judge(CAST(:zone AS jsonb), ARRAY(SELECT CAST(given AS geocordon.area) FROM given)) USING (location_key)
ORDER BY location_key
