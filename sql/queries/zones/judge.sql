-- The verdict on each numbered set of candidates: the fields of gis.zones.Judgement. `areas` is JSON.
WITH given AS (
    SELECT * FROM jsonb_populate_recordset(CAST(NULL AS geocordon.area), CAST(:areas AS jsonb))
)
SELECT coalesce(CAST(verdict AS text), 'outside'), coalesce(reason, geocordon.reason_outside()),
    coalesce(share, 0), distance_km, coalesce(reached_by, ''), coalesce(tier, ''), coalesce(reason_data, '')
FROM (SELECT DISTINCT location_key FROM given) AS location
LEFT JOIN geocordon.judge(CAST(:zone AS jsonb), ARRAY(SELECT CAST(given AS geocordon.area) FROM given)) USING (location_key)
ORDER BY location_key
