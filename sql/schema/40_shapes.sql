-- Geometry for zones. Edges are straight in longitude and latitude; distances are metres on the spheroid.

-- A valid polygon's parts, moved to between -180 and 180 degrees.
CREATE FUNCTION geocordon.wrapped(polygon geometry) RETURNS geometry LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT ST_CollectionExtract(CASE WHEN ST_XMin(polygon) < -180 OR ST_XMax(polygon) > 180 THEN (
        SELECT ST_Union(ST_Translate(ST_CollectionExtract(ST_Intersection(polygon, world), 3), -shift, 0))
        FROM generate_series(-720, 720, 360) AS shift, ST_MakeEnvelope(shift - 180, -90, shift + 180, 90, 4326) AS world
    ) ELSE polygon END, 3)
$$;

-- Whether a step in longitude is over half way round the earth. A whole turn is the edge of a world map.
CREATE FUNCTION geocordon.is_jump(degrees double precision) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN abs(degrees) BETWEEN 180.000001 AND 359.999999;

CREATE FUNCTION geocordon.has_jump(shape geometry) RETURNS boolean LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT ST_XMax(shape) - ST_XMin(shape) > 180
        AND EXISTS (SELECT FROM ST_DumpSegments(shape) WHERE geocordon.is_jump(ST_XMax(geom) - ST_XMin(geom)))
$$;

-- What a ring holds when its jumps go the short way. One that then goes round the earth holds the nearer pole.
CREATE FUNCTION geocordon.flat_ring(ring geometry) RETURNS geometry LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    line geometry := ST_MakeLine(ARRAY(
        SELECT ST_Point(x - 360 * sum(CASE WHEN geocordon.is_jump(step) THEN sign(step) ELSE 0 END) OVER (ORDER BY path), y, 4326)
        FROM (
            SELECT path, ST_X(geom) AS x, ST_Y(geom) AS y, ST_X(geom) - lag(ST_X(geom)) OVER (ORDER BY path) AS step
            FROM ST_DumpPoints(ring)
        ) AS vertex
        ORDER BY path
    ));
    pole integer := CASE WHEN ST_YMin(ring) + ST_YMax(ring) < 0 THEN -90 ELSE 90 END;
    top geometry;
BEGIN
    IF NOT ST_IsClosed(line) THEN
        -- From the vertex nearest the pole, a meridian reaches the pole without crossing the ring.
        SELECT geom INTO top FROM ST_DumpPoints(ring) ORDER BY abs(ST_Y(geom) - pole) LIMIT 1;
        IF NOT ST_Equals(top, ST_StartPoint(ST_ExteriorRing(ring))) THEN
            RETURN geocordon.flat_ring(ST_MakePolygon(ST_Scroll(ST_ExteriorRing(ring), top)));
        END IF;
        line := ST_MakeLine(ARRAY[line, ST_Point(ST_X(ST_EndPoint(line)), pole, 4326), ST_Point(ST_X(top), pole, 4326), top]);
    END IF;
    -- The grid closes the hairline between the two sides of a cut that were 360 degrees apart.
    RETURN ST_UnaryUnion(geocordon.wrapped(ST_MakeValid(ST_MakePolygon(line), 'method=structure keepcollapsed=false')), 1e-9);
END
$$;

-- A polygon as valid parts between -180 and 180 degrees. Jumps go the short way, across the antimeridian:
-- those that could mean either way are refused when a zone is made.
CREATE FUNCTION geocordon.flat_polygon(polygon geometry) RETURNS geometry
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    polygon := ST_SetSRID(ST_Force2D(ST_CollectionExtract(polygon, 3)), 4326);
    IF geocordon.has_jump(polygon) THEN
        SELECT ST_Union(ST_Difference(shell, coalesce(holes, 'SRID=4326;POLYGON EMPTY'))) INTO polygon
        FROM ST_Dump(polygon) AS part, LATERAL (
            SELECT ST_Union(held) FILTER (WHERE ring.path[1] = 0), ST_Union(held) FILTER (WHERE ring.path[1] > 0)
            FROM ST_DumpRings(part.geom) AS ring, geocordon.flat_ring(ring.geom) AS held
        ) AS rings (shell, holes);
    ELSIF NOT ST_IsValid(polygon, 0) THEN
        polygon := ST_MakeValid(polygon, 'method=structure keepcollapsed=false');
    END IF;
    RETURN geocordon.wrapped(polygon);
END
$$;

-- A user's geometry in longitude and latitude.
CREATE FUNCTION geocordon.in_degrees(shape geometry, short_way boolean DEFAULT false) RETURNS geometry
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT short_way AND ST_SRID(shape) IN (0, 4326) AND EXISTS (
        -- A ring that crosses itself when it is read the long way can only mean the short way.
        SELECT FROM ST_Dump(ST_CurveToLine(shape)) WHERE geocordon.has_jump(geom) AND ST_IsValid(geom, 0)
    ) THEN
        RAISE EXCEPTION 'an edge spans over 180 degrees of longitude, so it could go either way round the earth; add vertices along it';
    END IF;
    IF ST_SRID(shape) NOT IN (0, 4326) THEN
        -- An edge that is straight in a projection is curved in longitude and latitude.
        shape := ST_Transform(ST_Segmentize(shape, greatest(ST_Length(ST_BoundingDiagonal(shape)) / 200, 1e-9)), 4326);
    END IF;
    shape := ST_SetSRID(ST_Force2D(ST_CurveToLine(shape)), 4326);
    IF (ST_XMin(shape) >= -360 AND ST_XMax(shape) <= 360 AND ST_YMin(shape) >= -90 AND ST_YMax(shape) <= 90) IS NOT TRUE THEN
        RAISE EXCEPTION 'a zone''s geometry needs an SRID, or coordinates in longitude and latitude';
    ELSIF ST_NPoints(shape) > 500000 THEN
        RAISE EXCEPTION 'a zone may have at most 500,000 vertices';
    END IF;
    RETURN shape;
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
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    box geometry := geocordon.widened_box(shape, metres);
BEGIN
    RETURN array_remove(ARRAY[
        box, CASE WHEN ST_XMax(box) >= 180 THEN ST_Translate(box, -360, 0) END,
        CASE WHEN ST_XMin(box) <= -180 THEN ST_Translate(box, 360, 0) END
    ], NULL);
END
$$;

-- How far a point is from the edge of a circle (a point and a radius) or a polygon: negative inside it.
CREATE FUNCTION geocordon.gap_m(core geometry, edge geography, radius_m double precision, point geometry)
RETURNS double precision LANGUAGE sql IMMUTABLE AS $$
    SELECT ST_Distance(edge, point::geography)
        * CASE WHEN radius_m = 0 AND ST_Intersects(core, point) THEN -1 ELSE 1 END - radius_m
$$;

-- The squares of a grid that each box touches.
CREATE FUNCTION geocordon.squares(boxes geometry[], side double precision)
RETURNS TABLE (x integer, y integer, is_western boolean, is_southern boolean, at integer, bounds box)
LANGUAGE sql IMMUTABLE STRICT ROWS 10000 AS $$
    WITH given AS MATERIALIZED (
        SELECT ordinality::integer AS at, box(box3d(shape)) AS bounds FROM unnest(boxes) WITH ORDINALITY AS given (shape, ordinality)
    )
    SELECT x, y, x = floor((bounds[1])[0] / side), y = floor((bounds[1])[1] / side), at, bounds
    FROM given, generate_series(floor((bounds[1])[0] / side)::integer, floor((bounds[0])[0] / side)::integer) AS x,
        generate_series(floor((bounds[1])[1] / side)::integer, floor((bounds[0])[1] / side)::integer) AS y
$$;

-- The pairs of shapes whose boxes overlap, by their positions. A grid of about their size stands in for an index.
CREATE FUNCTION geocordon.overlapping(boxes geometry[], others geometry[])
RETURNS TABLE (box integer, other integer) LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    side double precision := (
        SELECT sqrt(avg((0.01 + ST_YMax(shape) - ST_YMin(shape) + ST_XMax(shape) - ST_XMin(shape)) ^ 2)) / 2
        FROM unnest(boxes || others) AS shape
    );
BEGIN
    RETURN QUERY
    SELECT a.at, b.at FROM geocordon.squares(boxes, side) AS a JOIN geocordon.squares(others, side) AS b USING (x, y)
    WHERE a.bounds && b.bounds AND (a.is_western OR b.is_western) AND (a.is_southern OR b.is_southern);
END
$$;

-- A circle as a polygon, for drawing and ranking; verdicts use distances.
CREATE FUNCTION geocordon.circle_polygon(lat double precision, lon double precision, km double precision)
RETURNS geometry LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    centre geography := ST_Point(lon, lat, 4326);
    metres double precision := greatest(km * 1000, 1);
BEGIN
    IF km <= 20 AND abs(lat) < 75 AND abs(lon) < 179 THEN
        -- So small a circle is an ellipse in degrees, to within 1% of its radius.
        RETURN ST_Affine(
            ST_Buffer(ST_Point(0, 0, 4326), 1, 12), metres / (111507 - 187 * cosd(2 * lat)) / cosd(lat), 0, 0,
            metres / (111134 - 560 * cosd(2 * lat)), lon, lat
        );
    END IF;
    RETURN geocordon.flat_polygon(ST_MakePolygon(ST_MakeLine(ARRAY(
        SELECT ST_Project(centre, metres, radians(bearing % 360))::geometry FROM generate_series(1, 361, 2) AS bearing
    ))));
END
$$;

-- Everything within so many kilometres of lines or polygons. Each square degree is buffered in its own
-- equidistant projection, and a little too widely, so that the polygon's corners leave nothing out.
CREATE FUNCTION geocordon.buffered(shape geometry, km double precision) RETURNS geometry
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT ST_Union(geocordon.flat_polygon(ST_Transform(ST_Segmentize(ST_Buffer(
        ST_Simplify(ST_Transform(ST_Segmentize(piece, 0.02), lonlat, flat), km, true), km * 1003, 16
    ), 5000), flat, 4326)))
    FROM (
        SELECT ST_Collect(geom) FROM ST_Dump(shape) WHERE ST_Dimension(geom) = 1
        UNION ALL
        SELECT geocordon.flat_polygon(ST_Collect(geom)) FROM ST_Dump(shape) WHERE ST_Dimension(geom) = 2
    ) AS given (parts), ST_SquareGrid(1, ST_Expand(parts, 0.01)) AS square,
        ST_Intersection(parts, square.geom) AS piece, CAST('+proj=longlat +datum=WGS84' AS text) AS lonlat,
        format('+proj=aeqd +datum=WGS84 +lon_0=%s +lat_0=%s', square.i + 0.5, square.j + 0.5) AS flat
    WHERE ST_Intersects(parts, square.geom)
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
        shape := CASE WHEN steps IS NOT NULL AND (zone -> 'km')::float <= 20
            THEN ST_Simplify(shape, (ST_YMax(shape) - ST_YMin(shape)) / 60, true) ELSE shape END;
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
    ELSE
    END CASE;
    RETURN ST_Multi(ST_CollectionExtract(coalesce(shape, 'SRID=4326;MULTIPOLYGON EMPTY'), 3));
END
$$;
