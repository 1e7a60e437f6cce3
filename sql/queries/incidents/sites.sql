-- What a list says of the screened sites at these locations.
SELECT site.location_key, {columns}
FROM (
    SELECT key AS site_key, location_key FROM geocordon.screened_sites(CAST(:registers AS text[]))
    JOIN unnest(CAST(:locations AS bigint[])) AS location_key USING (location_key)
) AS site
JOIN geocordon.site_detail USING (site_key)
ORDER BY site_key
