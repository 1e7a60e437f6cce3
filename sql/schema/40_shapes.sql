-- Geometry for zones. Edges are straight in longitude and latitude; distances are metres on the spheroid.

-- A polygon as valid parts between -180 and 180 degrees. An edge that would run more than half way
-- round the earth goes the short way, across the antimeridian.
CREATE FUNCTION geocordon.flat_polygon(polygon geometry) RETURNS geometry
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    polygon := ST_SetSRID(ST_Force2D(ST_CollectionExtract(polygon, 3)), 4326);
    IF ST_XMax(polygon) - ST_XMin(polygon) > 180 THEN
        SELECT ST_Collect(CASE WHEN crosses THEN ST_ShiftLongitude(part.geom) ELSE part.geom END)
        INTO polygon
        FROM ST_Dump(polygon) AS part,
            LATERAL (
                SELECT bool_or(ST_XMax(edge.geom) - ST_XMin(edge.geom) BETWEEN 180.000001 AND 359.999999)
                FROM ST_DumpSegments(part.geom) AS edge
            ) AS seen (crosses);
    END IF;
    IF NOT ST_IsValid(polygon, 0) THEN
        polygon := ST_MakeValid(polygon, 'method=structure keepcollapsed=false');
    END IF;
    IF ST_XMin(polygon) < -180 OR ST_XMax(polygon) > 180 THEN
        SELECT ST_Union(ST_Translate(ST_Intersection(polygon, world), -shift, 0))
        INTO polygon
        FROM unnest(ARRAY[-360, 0, 360]) AS shift, ST_MakeEnvelope(shift - 180, -90, shift + 180, 90, 4326) AS world;
    END IF;
    RETURN ST_CollectionExtract(polygon, 3);
END
$$;

-- A flat polygon's outline, without the seam where it goes on across the antimeridian.
CREATE FUNCTION geocordon.outline(polygon geometry) RETURNS geometry LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT CASE WHEN ST_XMin(polygon) > -180 OR ST_XMax(polygon) < 180 THEN ST_Boundary(polygon) ELSE ST_Difference(
        ST_Boundary(polygon),
        ST_Union(ST_Translate(ST_Boundary(polygon), 360, 0), ST_Translate(ST_Boundary(polygon), -360, 0))
    ) END
$$;

-- Geography joins vertices by great circles, so long edges are cut short first.
CREATE FUNCTION geocordon.on_spheroid(shape geometry) RETURNS geography
LANGUAGE sql IMMUTABLE AS $$
    SELECT ST_Segmentize(shape, 0.05)::geography
$$;

-- A box that holds every point within so many metres of a shape. It may run past the antimeridian.
CREATE FUNCTION geocordon.widened_box(shape geometry, metres double precision) RETURNS geometry
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    box geometry := ST_Envelope(shape);
    north double precision := metres / 110500;
    latitude double precision := least(90, greatest(-ST_YMin(box), ST_YMax(box)) + north);
BEGIN
    RETURN ST_Expand(box, least(360, north / greatest(cosd(latitude), 1e-9)), north);
END
$$;

-- That box, on both sides of the antimeridian.
CREATE FUNCTION geocordon.reach(shape geometry, metres double precision) RETURNS geometry[]
LANGUAGE sql IMMUTABLE AS $$
    SELECT array_agg(ST_Translate(box, shift, 0))
    FROM geocordon.widened_box(shape, metres) AS box, unnest(ARRAY[0, -360, 360]) AS shift
    WHERE ST_XMin(box) + shift <= 180 AND ST_XMax(box) + shift >= -180
$$;

-- How far a point is from the edge of a circle (a point and a radius) or a polygon: negative inside it.
CREATE FUNCTION geocordon.gap_m(core geometry, edge geography, radius_m double precision, point geometry)
RETURNS double precision LANGUAGE sql IMMUTABLE AS $$
    SELECT ST_Distance(edge, point::geography)
        * CASE WHEN radius_m = 0 AND ST_Intersects(core, point) THEN -1 ELSE 1 END - radius_m
$$;

-- A circle as a polygon, for drawing and ranking; verdicts use distances.
CREATE FUNCTION geocordon.circle_polygon(lat double precision, lon double precision, km double precision)
RETURNS geometry LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    centre geography := ST_Point(lon, lat, 4326);
    pole integer := CASE WHEN lat < 0 THEN -90 ELSE 90 END;
    rim geometry[] := ARRAY(
        SELECT ST_Point(ST_X(point) - 360 * round((ST_X(point) - lon) / 360), ST_Y(point), 4326)
        FROM generate_series(1, 359, 2) AS bearing,
            geometry(ST_Project(centre, greatest(km * 1000, 1), radians(bearing))) AS point
    );
BEGIN
    IF ST_Distance(centre, ST_Point(0, pole, 4326)::geography) < km * 1000 THEN
        rim := ARRAY(SELECT point FROM unnest(rim) AS point ORDER BY ST_X(point));
        rim := rim || ARRAY[
            ST_Point(lon + 180, ST_Y(rim[1]), 4326), ST_Point(lon + 180, pole, 4326),
            ST_Point(lon - 180, pole, 4326), ST_Point(lon - 180, ST_Y(rim[1]), 4326)
        ];
    END IF;
    RETURN geocordon.flat_polygon(ST_MakePolygon(ST_MakeLine(rim || rim[1])));
END
$$;

-- A polygon with no detail finer than a given part of its width.
CREATE FUNCTION geocordon.sketch(polygon geometry, steps integer) RETURNS geometry
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT CASE WHEN ST_NPoints(polygon) <= steps THEN polygon ELSE
        ST_MakeValid(ST_Simplify(polygon, sqrt(ST_Area(polygon)) / steps), 'method=structure keepcollapsed=false')
    END
$$;

-- What stands for a unit on a map. One that borrows its parent's boundary is cut down to its own circle.
CREATE FUNCTION geocordon.unit_shape(unit_key bigint) RETURNS geometry LANGUAGE sql STABLE AS $$
    SELECT coalesce(unit.boundary, (
        SELECT CASE WHEN ST_Intersects(lender.boundary, circle) THEN ST_CollectionExtract(ST_Intersection(lender.boundary, circle), 3)
            ELSE coalesce(lender.boundary, circle) END
        FROM geocordon.circle_polygon(unit.lat, unit.lon, unit.radius_km) AS circle
        LEFT JOIN geocordon.unit AS lender ON lender.key = unit.boundary_key
    ))
    FROM geocordon.unit
    WHERE unit.key = unit_key
$$;

-- A zone as one polygon, for drawing and ranking; no verdict rests on it. With `steps`, from sketches.
CREATE FUNCTION geocordon.zone_shape(zone jsonb, steps integer DEFAULT NULL) RETURNS geometry
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shape geometry;
    part jsonb;
BEGIN
    CASE zone ->> 'type'
    WHEN 'region' THEN
        -- A territory with two codes is not part of its country's boundary.
        SELECT ST_Union(coalesce(geocordon.sketch(whole, steps), whole)) INTO shape
        FROM geocordon.region_key(zone) AS named,
            LATERAL (SELECT named UNION SELECT key FROM geocordon.unit WHERE parent_key = named AND level = 0) AS held (key),
            geocordon.unit_shape(held.key) AS whole;
    WHEN 'circle' THEN
        shape := geocordon.circle_polygon((zone -> 'lat')::float, (zone -> 'lon')::float, (zone -> 'km')::float);
    WHEN 'polygon' THEN
        shape := geocordon.flat_polygon((zone ->> 'wkb')::geometry);
        shape := coalesce(geocordon.sketch(shape, steps), shape);
    WHEN 'ring' THEN
        shape := geocordon.zone_shape(geocordon.ring_as_exclusion(zone), steps);
    WHEN 'union' THEN
        SELECT ST_Union(geocordon.zone_shape(value, steps)) INTO shape FROM jsonb_array_elements(zone -> 'parts');
    WHEN 'intersection' THEN
        FOR part IN SELECT jsonb_array_elements(zone -> 'parts') LOOP
            shape := CASE WHEN shape IS NULL THEN geocordon.zone_shape(part, steps)
                ELSE ST_CollectionExtract(ST_Intersection(shape, geocordon.zone_shape(part, steps)), 3) END;
        END LOOP;
    WHEN 'exclusion' THEN
        shape := ST_Difference(geocordon.zone_shape(zone -> 'zone', steps), geocordon.zone_shape(zone -> 'without', steps));
    END CASE;
    RETURN ST_Multi(ST_CollectionExtract(coalesce(shape, 'SRID=4326;MULTIPOLYGON EMPTY'), 3));
END
$$;
