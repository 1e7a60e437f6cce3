-- Which of these pairs of a unit and a circle may touch. In the order of units, PostGIS prepares each once.
WITH pair AS MATERIALIZED (
    SELECT number, unit.boundary_key, ST_SetSRID(ST_MakePoint(given.lon, given.lat), 4326) AS shape, km,
        111.32 * greatest(cosd(given.lat), 0.1) AS km_a_degree
    FROM unnest(CAST(:units AS bigint[]), CAST(:lats AS float8[]), CAST(:lons AS float8[]), CAST(:kms AS float8[]))
        WITH ORDINALITY AS given (unit_key, lat, lon, km, number)
    JOIN geocordon.unit ON unit.key = given.unit_key
    ORDER BY unit.boundary_key
)
SELECT number - 1
FROM pair
JOIN geocordon.unit ON unit.key = pair.boundary_key
WHERE CASE
    WHEN ST_Intersects(unit.boundary, shape) THEN true
    ELSE ST_DWithin(unit.boundary, shape, (coalesce(unit.tolerance_m, 0) / 1000 + km) / km_a_degree)
END
