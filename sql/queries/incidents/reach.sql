-- The judgement of each numbered zone on the locations of screened sites that are not outside it.
SELECT number - 1, location_key, {judgement}
FROM geocordon.register_keys(CAST(:registers AS text[])) AS keys,
    unnest(CAST(:zones AS jsonb[])) WITH ORDINALITY AS given (zone, number),
    geocordon.judge(zone, geocordon.areas_near(zone, keys))
