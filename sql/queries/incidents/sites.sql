-- What a list says of the screened sites at these locations, of firms with these ids, or with these keys.
SELECT site.location_key, {columns}
FROM (
    SELECT key AS site_key, location_key FROM geocordon.screened_sites(CAST(:registers AS text[]))
    JOIN unnest(CAST(:locations AS bigint[])) AS location_key USING (location_key)
    UNION
    SELECT key, location_key FROM geocordon.screened_sites(CAST(:registers AS text[]))
    WHERE key = ANY (CAST(:sites AS bigint[]) || ARRAY(
        SELECT site.key FROM geocordon.site JOIN geocordon.manufacturer ON manufacturer.key = manufacturer_key
        WHERE id = ANY (CAST(:firms AS text[]))
    ))
) AS site
JOIN geocordon.site_detail USING (site_key)
ORDER BY site_key
