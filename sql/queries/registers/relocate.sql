ANALYZE located (site_key, location_key, decision_key);

INSERT INTO geocordon.location SELECT DISTINCT location_key FROM located ORDER BY 1 ON CONFLICT DO NOTHING;

INSERT INTO geocordon.candidate SELECT * FROM new_candidate ON CONFLICT DO NOTHING;

-- The middle of a country, which may be in the ocean, is no point for a map.
UPDATE located SET (lat, lon) = (NULL, NULL)
WHERE coalesce(level1, '') = '' AND lat IS NOT NULL AND NOT EXISTS (
    SELECT FROM geocordon.candidate WHERE location_key = located.location_key AND rank = 1 AND candidate.lat IS NOT NULL
);

INSERT INTO geocordon.reopening SELECT site_key, decision_key FROM located WHERE has_lapsed ON CONFLICT DO NOTHING;

-- A site that was decided meanwhile has been located afresh already.
UPDATE geocordon.site
SET (
    country_code, level1, level1_code, level1_native, level2, level2_code, level2_native,
    level3, level3_code, level3_native, postcode, standard_address, status, confidence, quality_score,
    lat, lon, radius_km, notes, location_key, type_in_words, neighbourhood, coordinate_check,
    verified_with
) = (
    located.country_code, located.level1, located.level1_code, located.level1_native, located.level2,
    located.level2_code, located.level2_native, located.level3, located.level3_code, located.level3_native,
    located.postcode, located.standard_address, located.status, located.confidence, located.quality_score,
    located.lat, located.lon, located.radius_km, located.notes, located.location_key,
    located.type_in_words, located.neighbourhood, located.coordinate_check, located.verified_with
),
    decision_key = CASE WHEN NOT located.has_lapsed THEN site.decision_key END,
    reopened = located.reopened
FROM located
WHERE site.key = located.site_key AND site.decision_key IS NOT DISTINCT FROM located.decision_key;
