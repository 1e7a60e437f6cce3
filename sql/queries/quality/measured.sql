-- The screened sites, each with what is wrong with its address: a key of gis.quality.mending.ADVICE, or null.
-- People write a town or a postcode, and leave out the levels that follow from it. So do not ask for each level.
CREATE TEMPORARY TABLE measured ON COMMIT DROP AS
WITH parent AS MATERIALIZED (
    SELECT DISTINCT parent_key AS key FROM geocordon.unit WHERE retired IS NULL
),
judged AS (
    SELECT site.key, coalesce(country_code, '') AS code, quality_score, status, address, postcode, site.radius_km,
        coordinate_check, presence, site_type, validity, former_key,
        likeliest.unit_key IS NOT NULL AND parent.key IS NULL AND status NOT IN ('ambiguous', 'unresolved') AS is_deepest,
        quality_score >= CAST(coalesce(own.threshold, :threshold) AS real) AS reaches_threshold,
        CASE
            WHEN status = 'reviewed' THEN NULL
            WHEN address = '' THEN 'empty'
            WHEN status IN ('unresolved', 'conflict', 'ambiguous') THEN status
            WHEN coalesce(level2, '') || coalesce(level3, '') = '' AND site.location_key IN (
                SELECT location_key FROM geocordon.candidate JOIN parent ON parent.key = unit_key
                WHERE lat IS NULL AND probability >= 0.1
            ) THEN 'coarse'
        END AS doubt
    FROM geocordon.screened_sites(CAST(:registers AS text[])) AS site
    LEFT JOIN geocordon.candidate AS likeliest ON likeliest.location_key = site.location_key AND rank = 1
    LEFT JOIN parent ON parent.key = likeliest.unit_key
    LEFT JOIN unnest(CAST(:countries AS text[]), CAST(:thresholds AS float[])) AS own (code, threshold)
        ON own.code = site.country_code
)
SELECT *, coalesce(reaches_threshold, doubt IS NULL) AS is_accepted,
    CASE
        WHEN doubt IS NOT NULL OR status = 'reviewed' THEN doubt
        WHEN coordinate_check NOT IN ('agreeing', 'unchecked') THEN 'coordinates'
        WHEN NOT reaches_threshold THEN 'score'
    END AS fault
FROM judged
