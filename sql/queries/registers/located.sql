-- Where the `pending` sites are, held apart until all are known.
CREATE TEMPORARY TABLE located ON COMMIT DROP AS
SELECT key AS site_key, decision_key, reopened AS has_lapsed, reopened,
    country_code, level1, level1_code, level1_native, level2, level2_code, level2_native,
    level3, level3_code, level3_native, postcode, standard_address, status, confidence, quality_score,
    lat, lon, radius_km, notes, location_key, type_in_words, neighbourhood, coordinate_check,
    verified_with
FROM geocordon.site
WITH NO DATA;

CREATE TEMPORARY TABLE new_candidate (LIKE geocordon.candidate) ON COMMIT DROP;

CREATE INDEX ON pending (site_key);

ANALYZE pending (site_key);
