-- Verdicts of circles and polygons on boundaries. A circle is a point (`core`) with a radius; a polygon has radius 0.

-- The verdict on a circle whose centre is `gap_m` outside a shape.
CREATE FUNCTION geocordon.judge_gap(gap_m double precision, radius_m double precision) RETURNS geocordon.verdict
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN CASE WHEN gap_m > radius_m THEN 'outside' WHEN gap_m <= -radius_m THEN 'inside' ELSE 'undetermined' END;
END
$$;

-- Whether a boundary comes within so many metres of a shape's edge.
CREATE FUNCTION geocordon.comes_within(core geometry, edge geography, boundary geometry, metres double precision)
RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    near geometry;
BEGIN
    FOREACH near IN ARRAY CASE WHEN ST_NPoints(boundary) < 1000 THEN ARRAY[ST_Boundary(boundary)] ELSE ARRAY(
        SELECT ST_ClipByBox2D(ST_Boundary(boundary), reach) FROM unnest(geocordon.reach(core, metres + 1)) AS reach
    ) END LOOP
        IF ST_Distance(edge, geocordon.on_spheroid(near)) < metres THEN  -- ST_DWithin is many times slower
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END
$$;

-- A circle's verdict on a boundary, widened by its tolerance. Its box settles most.
CREATE FUNCTION geocordon.judge_by_circle(
    centre geometry, radius_m double precision, boundary geometry, tolerance_m double precision
) RETURNS geocordon.verdict LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    box box3d := boundary;
    width double precision := ST_XMax(box) - ST_XMin(box);
    height double precision := ST_YMax(box) - ST_YMin(box);
    middle geography := ST_Point(ST_XMin(box) + width / 2, ST_YMin(box) + height / 2, 4326);
    -- No point of the box is further than this from its middle: a degree is never longer than 111.7 km.
    extent_m double precision :=
        111700 / 2 * sqrt(height ^ 2 + (width * cosd(greatest(0, ST_YMin(box), -ST_YMax(box)))) ^ 2);
    verdict geocordon.verdict :=
        geocordon.judge_gap(ST_Distance(centre::geography, middle) - radius_m, extent_m + tolerance_m);
BEGIN
    IF verdict <> 'undetermined' THEN
        RETURN verdict;
    ELSIF height * 110500 / 2 <= radius_m AND NOT EXISTS (
        SELECT FROM ST_DumpPoints(ST_Segmentize(CASE WHEN width < 180 THEN ST_ConvexHull(boundary) ELSE boundary END, 0.05))
        WHERE ST_Distance(centre::geography, geom::geography) > radius_m - tolerance_m
    ) THEN
        RETURN 'inside';
    ELSIF ST_Intersects(boundary, centre) OR geocordon.comes_within(centre, centre, boundary, radius_m + tolerance_m) THEN
        RETURN 'undetermined';
    END IF;
    RETURN 'outside';
END
$$;

-- Whether one box holds another, or runs past the antimeridian and so may.
CREATE FUNCTION geocordon.may_hold(box geometry, other geometry) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN box ~ other OR ST_XMin(box) <= -180 OR ST_XMax(box) >= 180;
END
$$;

-- The verdict of a union of circles on a boundary. Once one touches it, only those that may hold it are heard.
CREATE FUNCTION geocordon.judge_by_circles(
    centres geometry[], radii_m double precision[], boundary geometry, tolerance_m double precision
) RETURNS geocordon.verdict LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    box geometry := ST_Envelope(boundary);
    verdict geocordon.verdict := 'outside';
    circle record;
BEGIN
    FOR circle IN SELECT * FROM unnest(centres, radii_m) AS given (centre, radius_m) ORDER BY centre <-> ST_Centroid(box) LOOP
        IF verdict = 'outside' OR geocordon.may_hold(geocordon.widened_box(circle.centre, circle.radius_m), box) THEN
            verdict := greatest(verdict, geocordon.judge_by_circle(circle.centre, circle.radius_m, boundary, tolerance_m));
        END IF;
        EXIT WHEN verdict = 'inside';
    END LOOP;
    RETURN verdict;
END
$$;

-- A polygon's verdict on a boundary, widened by its tolerance. Its box settles most.
CREATE FUNCTION geocordon.judge_by_polygon(core geometry, edge geography, boundary geometry, tolerance_m double precision)
RETURNS geocordon.verdict LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    box geometry := geocordon.widened_box(boundary, tolerance_m);
    verdict geocordon.verdict;
BEGIN
    IF ST_XMin(box) > -180 AND ST_XMax(box) < 180 THEN
        IF NOT ST_Intersects(core, box) THEN
            RETURN 'outside';
        ELSIF ST_Covers(core, box) THEN
            RETURN 'inside';
        END IF;
    END IF;
    verdict := CASE WHEN NOT ST_Intersects(core, boundary) THEN 'outside'
        WHEN ST_Covers(core, boundary) THEN 'inside' ELSE 'undetermined' END;
    IF verdict <> 'undetermined' AND geocordon.comes_within(core, edge, boundary, tolerance_m) THEN
        RETURN 'undetermined';
    END IF;
    RETURN verdict;
END
$$;

-- Boxes that any boundary must touch if, widened by its tolerance, it is to touch one of a zone's shapes.
-- One box round them all stands for a crowd.
CREATE FUNCTION geocordon.zone_reach(zone jsonb) RETURNS geometry[] LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN count(*) > 100 THEN ARRAY[ST_SetSRID(ST_Extent(box), 4326)] ELSE coalesce(array_agg(box), '{}') END
    FROM geocordon.outer_parts(zone) AS part, unnest(geocordon.reach(
        coalesce(geocordon.flat_polygon((part ->> 'wkb')::geometry), ST_Point((part -> 'lon')::float, (part -> 'lat')::float, 4326)),
        coalesce((coalesce(part -> 'km', part -> 'outer_km'))::float * 1000, 0)
            + (SELECT coalesce(max(tolerance_m), 0) FROM geocordon.unit)
    )) AS box
$$;
