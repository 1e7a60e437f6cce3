-- What a list says besides the verdict: how likely an undetermined site is to be inside, and why it is listed.

-- For each area, by its position: the share of it in the zone, and the distance from its middle to the zone.
-- These only rank, so they come from sketches. A spot holds 95% of an area's weight, and its unit the rest.
CREATE FUNCTION geocordon.weigh(zone jsonb, areas geocordon.area[])
RETURNS TABLE (area integer, share double precision, distance_km double precision) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    shape geometry;
    edge geography;
    size_km2 double precision;
BEGIN
    IF NOT EXISTS (SELECT FROM unnest(areas) WHERE unit_key IS NOT NULL) THEN
        RETURN;
    END IF;
    shape := geocordon.zone_shape(zone, 100);
    edge := geocordon.on_spheroid(geocordon.outline(shape));
    size_km2 := ST_Area(shape::geography, false) / 1e6;
    RETURN QUERY
    WITH area AS MATERIALIZED (
        SELECT * FROM unnest(areas) WITH ORDINALITY WHERE unit_key IS NOT NULL
    ),
    piece AS MATERIALIZED (
        SELECT ST_Subdivide(geom) AS piece FROM ST_Dump(shape)
    ),
    ground AS MATERIALIZED (
        SELECT key, coalesce(ST_Point(lon, lat, 4326), ST_PointOnSurface(sketch)) AS middle, coalesce(
            (SELECT sum(ST_Area(ST_Intersection(sketch, piece))) FROM piece WHERE piece && sketch) / nullif(ST_Area(sketch), 0), 0
        ) AS share
        FROM geocordon.unit, geocordon.sketch(geocordon.unit_shape(key), 30) AS sketch
        WHERE key IN (SELECT unit_key FROM area)
    ),
    -- With a ready point gap_m is inlined, and PostGIS then indexes the edge only once.
    centred AS MATERIALIZED (
        SELECT ordinality, ground.share, is_pin, lat IS NOT NULL AS has_spot, greatest(radius_km, 0.001) AS radius_km,
            coalesce(ST_Point(lon, lat, 4326), middle) AS point
        FROM area JOIN ground ON ground.key = area.unit_key
    ),
    measured AS MATERIALIZED (
        SELECT *, geocordon.gap_m(shape, edge, 0, point) / 1000 AS gap_km FROM centred
    )
    -- A spot's share is the segment that a straight edge at that distance cuts off.
    SELECT ordinality::integer, CASE WHEN NOT has_spot THEN share WHEN is_pin THEN segment ELSE 0.95 * segment + 0.05 * share END,
        CASE WHEN gap_km < 0 THEN 0 ELSE gap_km END
    FROM measured,
        LATERAL (SELECT greatest(-1, least(1, gap_km / radius_km))) AS cut (depth),
        LATERAL (SELECT least(acos(depth) - depth * sqrt(1 - depth ^ 2), size_km2 / radius_km ^ 2) / pi()) AS spot (segment);
END
$$;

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

CREATE FUNCTION geocordon.reason(verdict geocordon.verdict, basis geocordon.basis, chain text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT format(CASE WHEN verdict = 'outside' THEN 'Every place where the site may be is clear of the zone.'
    WHEN verdict = 'inside' THEN CASE basis
        WHEN 'former' THEN 'The address names a former unit, now in %s, that lies in the zone.'
        WHEN 'borrowed' THEN '%s has no boundary of its own; the one that it borrows lies in the zone.'
        WHEN 'spot' THEN 'Its town, postcode or coordinate, in %s, lies in the zone.'
        WHEN 'pin' THEN 'A reviewer''s pin, in %s, lies in the zone.'
        ELSE '%s lies in the zone.'
    END ELSE CASE basis
        WHEN 'hierarchy' THEN 'Known only to %s, part of which is in the zone.'
        WHEN 'succession' THEN 'The zone names a former unit, and the address, in %s, does not say whether it lay there.'
        WHEN 'borrowed' THEN '%s has no boundary of its own, and a borrowed one cannot rule the site out.'
        WHEN 'unmapped' THEN '%s has no boundary on record.'
        WHEN 'spot' THEN 'Its town, postcode or coordinate is in the zone, though the boundary of %s is not.'
        WHEN 'pin' THEN 'A reviewer''s pin, in %s, is on the zone''s edge.'
        WHEN 'no_data' THEN 'The plume''s file does not say whether the threshold is reached where the site may be, in %s.'
        WHEN 'anywhere' THEN 'The address could not be placed in any country, so the site may be anywhere.'
        ELSE 'The zone''s edge runs through or close to %s.'
    END END, chain)
$$;
