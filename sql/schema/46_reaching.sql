-- The names of the circles and polygons that reach each location, nearest first: those that touch its spots or,
-- where none does, its units. They only explain, so they too come from sketches.
CREATE FUNCTION geocordon.reaching(zone jsonb, areas geocordon.area[])
RETURNS TABLE (location_key bigint, names text) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    most constant integer := 30;
    parts jsonb[] := ARRAY(SELECT part FROM geocordon.outer_parts(zone) AS part WHERE part ->> 'type' <> 'region' AND part ->> 'name' <> '');
BEGIN
    IF cardinality(parts) = 0 OR zone = parts[1] THEN
        RETURN QUERY SELECT DISTINCT location_key, zone ->> 'name' FROM unnest(areas) WHERE unit_key IS NOT NULL AND cardinality(parts) > 0;
        RETURN;
    END IF;
    RETURN QUERY
    WITH part AS MATERIALIZED (
        SELECT part ->> 'name' AS name, geom AS shape, ST_Centroid(geom) AS middle, row_number() OVER () AS other
        FROM unnest(parts) AS part, ST_Dump(geocordon.zone_shape(part))
    ),
    spot AS MATERIALIZED (
        SELECT location_key, geocordon.circle_polygon(lat, lon, coalesce(radius_km, 0)) AS shape,
            ST_Point(lon, lat, 4326) AS middle, row_number() OVER () AS box
        FROM unnest(areas) WHERE lat IS NOT NULL
    ),
    by_spot AS MATERIALIZED (
        SELECT location_key, name, spot.middle <-> part.middle AS apart
        FROM geocordon.overlapping(ARRAY(SELECT shape FROM spot), ARRAY(SELECT shape FROM part))
        JOIN spot USING (box) JOIN part USING (other)
        WHERE ST_Intersects(spot.shape, part.shape)
    ),
    vague AS MATERIALIZED (
        SELECT DISTINCT location_key, unit_key FROM unnest(areas) WHERE location_key NOT IN (SELECT location_key FROM by_spot)
    ),
    ground AS MATERIALIZED (
        SELECT unit.key AS unit_key, shape, ST_Centroid(shape) AS middle, row_number() OVER () AS box,
            coalesce(lender.tolerance_m, 0) / 110500 / greatest(0.1, cosd(ST_YMax(shape))) AS margin
        FROM geocordon.unit JOIN geocordon.unit AS lender ON lender.key = unit.boundary_key,
            geocordon.sketch(lender.boundary, 100) AS shape
        WHERE unit.key IN (SELECT unit_key FROM vague)
    ),
    by_unit AS MATERIALIZED (
        SELECT unit_key, name, ground.middle <-> part.middle AS apart
        FROM geocordon.overlapping(ARRAY(SELECT ST_Expand(shape, margin) FROM ground), ARRAY(SELECT shape FROM part))
        JOIN ground USING (box) JOIN part USING (other)
        WHERE ST_Intersects(ground.shape, part.middle) OR ST_DWithin(ground.shape, part.shape, margin)
    ),
    -- Locations that have the same units share one answer.
    alike AS MATERIALIZED (
        SELECT min(location_key) AS location_key, array_agg(location_key) AS keys, units
        FROM (SELECT location_key, array_agg(unit_key ORDER BY unit_key) AS units FROM vague GROUP BY 1) AS located
        GROUP BY units
    ),
    named AS (
        SELECT location_key, array_agg(name ORDER BY apart, name) AS names
        FROM (
            SELECT location_key, name, min(apart) AS apart FROM (
                SELECT * FROM by_spot
                UNION ALL
                SELECT location_key, name, apart FROM alike, unnest(units) AS held (unit_key) JOIN by_unit USING (unit_key)
            ) AS reached
            GROUP BY 1, 2
        ) AS nearest
        GROUP BY 1
    )
    SELECT unnest(coalesce(keys, ARRAY[location_key])),
        array_to_string(names[:most], '; ') || CASE WHEN cardinality(names) > most THEN format('; and %s more', cardinality(names) - most) ELSE '' END
    FROM named LEFT JOIN alike USING (location_key);
END
$$;
