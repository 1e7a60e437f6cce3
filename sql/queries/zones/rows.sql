-- A page of a zone's list: how many rows pass the filters, then the fields of gis.zones.Row.
WITH page AS MATERIALIZED (
    SELECT count(*) OVER () AS total, site_key, verdict, reason, share, distance_km, tier, reached_by, reason_data,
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
SELECT total, {columns}
FROM page JOIN geocordon.site_detail USING (site_key)
ORDER BY position
