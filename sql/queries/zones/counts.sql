-- A zone's counts: the fields of gis.zones.Counts.
SELECT inside, listed.sites - inside, screened.sites - listed.sites, firms, screened.flagged - listed.flagged
FROM (
    SELECT count(*) AS sites, count(*) FILTER (WHERE verdict = 'inside') AS inside,
        count(DISTINCT (site).manufacturer_key) AS firms, count(*) FILTER (WHERE (site).site_type <> 'plant') AS flagged
    FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]), explain => false)
    WHERE is_listed
) AS listed, (
    SELECT count(*) AS sites, count(*) FILTER (WHERE site_type <> 'plant') AS flagged
    FROM geocordon.screened_sites(CAST(:registers AS text[]))
) AS screened
