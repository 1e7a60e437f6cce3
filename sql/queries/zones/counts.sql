-- A zone's counts: the fields of gis.zones.Counts.
WITH zone AS MATERIALIZED (
    SELECT geocordon.zone_countries(CAST(:zone AS jsonb)) AS countries
)
SELECT inside, listed.sites - inside, screened.sites - listed.sites, firms, screened.flagged - listed.flagged, likely, unlocated
FROM (
    SELECT count(*) AS sites, count(*) FILTER (WHERE verdict = 'inside') AS inside,
        count(*) FILTER (WHERE tier = 'likely') AS likely, count(*) FILTER (WHERE tier = 'unlocated') AS unlocated,
        count(DISTINCT (site).manufacturer_key) AS firms,
        count(*) FILTER (WHERE geocordon.is_flagged((site).site_type, (site).country_code, (SELECT countries FROM zone))) AS flagged
    FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]), explain => false)
    WHERE is_listed
) AS listed, (
    SELECT count(*) AS sites,
        count(*) FILTER (WHERE geocordon.is_flagged(site_type, country_code, (SELECT countries FROM zone))) AS flagged
    FROM geocordon.screened_sites(CAST(:registers AS text[]))
) AS screened
