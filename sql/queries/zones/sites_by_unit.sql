-- The number of sites in each unit, by their likeliest candidate.
WITH located AS (
    SELECT location_key, count(*) AS sites FROM geocordon.screened_sites(CAST(:registers AS text[])) GROUP BY 1
),
direct AS (
    SELECT unit_key, sum(sites) AS sites FROM located JOIN geocordon.candidate USING (location_key) WHERE rank = 1 GROUP BY 1
)
SELECT unnest(path), CAST(sum(sites) AS integer) FROM direct JOIN geocordon.unit ON key = unit_key GROUP BY 1
