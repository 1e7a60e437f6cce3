-- How many sites are screened, and how many of those not listed are offices and the like in the zones' countries.
WITH zone AS MATERIALIZED (
    SELECT ARRAY(SELECT DISTINCT unnest(geocordon.zone_countries(zone)) FROM unnest(CAST(:zones AS jsonb[])) AS zone) AS countries
)
SELECT count(*), count(*) FILTER (
    WHERE listed IS NULL AND geocordon.is_flagged(site_type, country_code, (SELECT countries FROM zone))
)
FROM geocordon.screened_sites(CAST(:registers AS text[]))
LEFT JOIN unnest(CAST(:flagged AS bigint[])) AS listed ON listed = key
