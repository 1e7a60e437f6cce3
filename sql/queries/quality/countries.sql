-- The fields of gis.quality.CountryQuality from `sites` on: for each country, then (code null) for all.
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
    CASE WHEN count(validity) > 0 THEN count(*) FILTER (WHERE validity < 0.5) END,
    percentile_cont(0.5) WITHIN GROUP (ORDER BY radius_km)
FROM measured
GROUP BY ROLLUP (code)
ORDER BY code IS NULL, sites DESC, code
