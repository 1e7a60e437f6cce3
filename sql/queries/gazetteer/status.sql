-- Countries as the database has them, in the columns of the packs' catalogue.
SELECT country.code AS country, country.name,
       array_agg(counted.units ORDER BY level) AS unit_counts,
       array_agg(counted.bounded ORDER BY level) AS bounded_counts,
       (SELECT jsonb_agg(source ORDER BY source.id) FROM geocordon.source WHERE source.country = country.code) AS sources
FROM geocordon.country, generate_series(1, 3) AS step (level), LATERAL (
    SELECT count(*) AS units, count(boundary) AS bounded
    FROM geocordon.unit
    WHERE unit.country = country.code AND unit.level = step.level AND retired IS NULL
) AS counted
WHERE country.code = ANY (:countries)
GROUP BY country.code
