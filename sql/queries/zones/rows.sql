-- A page of a zone's list: how many rows pass the filters, then the fields of gis.zones.Row.
WITH page AS MATERIALIZED (
    SELECT count(*) OVER () AS total, site_key, verdict, reason, share, distance_km, tier, reached_by,
        row_number() OVER (
            ORDER BY verdict = 'outside', verdict = 'undetermined', tier = 'unlocated', share DESC, distance_km, site_key
        ) AS position
    FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]))
    WHERE (is_listed OR 'outside' = ANY (CAST(:verdicts AS text[]))) AND verdict = ANY (CAST(:verdicts AS text[]))
        AND (NOT :flagged OR geocordon.is_flagged(
            (site).site_type, (site).country_code, (SELECT geocordon.zone_countries(CAST(:zone AS jsonb)))
        ))
        AND (:product = '' OR strpos(lower((site).products), lower(:product)) > 0)
        AND (
            :text = ''
            OR strpos(lower(concat_ws(' ', (site).name, (site).address, (site).standard_address)), lower(:text)) > 0
            OR (site).manufacturer_key IN (SELECT key FROM geocordon.manufacturer WHERE strpos(lower(id), lower(:text)) > 0)
        )
    ORDER BY position
    LIMIT :limit OFFSET :offset
)
SELECT total, id, name, address, country_code, level1, level1_code, level1_native, level2, level2_code,
    level2_native, level3, level3_code, level3_native, postcode, standard_address, status, confidence,
    quality_score, lat, lon, radius_km, verdict, reason, share, distance_km, products, site_type, presence,
    register, site_key, tier, reached_by
FROM page JOIN geocordon.site_detail USING (site_key)
ORDER BY position
