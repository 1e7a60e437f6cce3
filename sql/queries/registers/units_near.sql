-- Today's units that hold each point, or may, given how far their polygons can be out.
WITH point AS (
    SELECT number, margin_km, ST_SetSRID(ST_MakePoint(lon, lat), 4326) AS shape, 111.32 * greatest(cosd(lat), 0.1) AS km_a_degree
    FROM unnest(CAST(:lats AS float8[]), CAST(:lons AS float8[]), CAST(:margins AS float8[]))
        WITH ORDINALITY AS given (lat, lon, margin_km, number)
)
SELECT point.number - 1, unit.key, unit.path, ST_Intersects(unit.boundary, point.shape)
FROM point
JOIN geocordon.unit ON unit.boundary && ST_Expand(point.shape, 0.5 + margin_km / km_a_degree)
WHERE unit.retired IS NULL AND unit.boundary_origin IN ('own', 'children')
    AND ST_DWithin(unit.boundary, point.shape, (coalesce(unit.tolerance_m, 0) / 1000 + margin_km) / km_a_degree)
    -- A coarse polygon does not reach beyond its parent's finer one.
    AND (ST_Intersects(unit.boundary, point.shape) OR NOT EXISTS (
        SELECT FROM geocordon.unit AS parent
        WHERE parent.key = unit.parent_key AND parent.boundary_origin = 'own'
            AND NOT ST_DWithin(parent.boundary, point.shape, (coalesce(parent.tolerance_m, 0) / 1000 + margin_km) / km_a_degree)
    ))
