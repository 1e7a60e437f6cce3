-- The judgement of each numbered zone on the locations that are not outside it: those given, or those of
-- the screened sites.
SELECT number - 1, location_key, {judgement}
FROM geocordon.register_keys(CAST(:registers AS text[])) AS keys,
    unnest(CAST(:zones AS jsonb[])) WITH ORDINALITY AS given (zone, number),
    geocordon.judge(zone, CASE
        WHEN CAST(:locations AS bigint[]) IS NULL THEN geocordon.areas_near(zone, keys)
        ELSE geocordon.areas_of(CAST(:locations AS bigint[]))
    END)
