-- The fields of gis.quality.CountryQuality from `sites` on: for each country, then (code null) for all.
WITH parent AS MATERIALIZED (
    SELECT DISTINCT parent_key AS key FROM geocordon.unit WHERE retired IS NULL
),
measured AS (
    SELECT coalesce(country_code, '') AS code, quality_score, status, address, postcode, site.radius_km,
        coordinate_check, presence, site_type, validity, former_key,
        likeliest.unit_key IS NOT NULL AND parent.key IS NULL AND status NOT IN ('ambiguous', 'unresolved') AS is_deepest,
        quality_score >= CAST(coalesce(own.threshold, :threshold) AS real) AS is_accepted
    FROM geocordon.screened_sites(CAST(:registers AS text[])) AS site
    LEFT JOIN geocordon.candidate AS likeliest ON likeliest.location_key = site.location_key AND rank = 1
    LEFT JOIN parent ON parent.key = likeliest.unit_key
    LEFT JOIN unnest(CAST(:countries AS text[]), CAST(:thresholds AS float[])) AS own (code, threshold)
        ON own.code = site.country_code
)
SELECT code, count(*) AS sites, avg(quality_score),
    count(*) FILTER (WHERE is_accepted),
    count(*) FILTER (WHERE status = 'verified'),
    count(*) FILTER (WHERE status = 'corrected'),
    count(*) FILTER (WHERE status = 'reviewed'),
    count(*) FILTER (WHERE status = 'ambiguous'),
    count(*) FILTER (WHERE status = 'conflict'),
    count(*) FILTER (WHERE status = 'unresolved'),
    count(*) FILTER (WHERE address = ''),
    count(*) FILTER (WHERE postcode <> ''),
    count(*) FILTER (WHERE is_deepest),
    count(*) FILTER (WHERE radius_km <= :near_km),
    count(*) FILTER (WHERE coordinate_check = 'agreeing'),
    count(*) FILTER (WHERE coordinate_check NOT IN ('agreeing', 'unchecked')),
    count(former_key),
    count(*) FILTER (WHERE presence = 'absent'),
    count(*) FILTER (WHERE site_type <> 'plant'),
    count(*) FILTER (WHERE validity < 0.5),
    percentile_cont(0.5) WITHIN GROUP (ORDER BY radius_km)
FROM measured
GROUP BY ROLLUP (code)
ORDER BY code IS NULL, sites DESC, code
