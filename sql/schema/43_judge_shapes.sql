-- Verdicts on circles and polygons. A circle is a point (`core`) with a radius; a polygon has radius 0.

-- The verdict on a circle whose centre is `gap_m` outside a shape.
CREATE FUNCTION geocordon.judge_gap(gap_m double precision, radius_m double precision) RETURNS geocordon.verdict
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN CASE WHEN gap_m > radius_m THEN 'outside' WHEN gap_m <= -radius_m THEN 'inside' ELSE 'undetermined' END;
END
$$;

-- The verdict on a boundary, widened by its tolerance.
CREATE FUNCTION geocordon.judge_boundary(
    core geometry, edge geography, radius_m double precision, boundary geometry, tolerance_m double precision
) RETURNS geocordon.verdict LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    box box3d := boundary;
    width double precision := ST_XMax(box) - ST_XMin(box);
    height double precision := ST_YMax(box) - ST_YMin(box);
    middle geometry := ST_Point(ST_XMin(box) + width / 2, ST_YMin(box) + height / 2, 4326);
    -- No point of the box is further than this from its middle: a degree is never longer than 111.7 km.
    extent_m double precision :=
        111700 / 2 * sqrt(height ^ 2 + (width * cosd(greatest(0, ST_YMin(box), -ST_YMax(box)))) ^ 2);
    verdict geocordon.verdict :=
        geocordon.judge_gap(geocordon.gap_m(core, edge, radius_m, middle), extent_m + tolerance_m);
    near geometry;
BEGIN
    IF verdict <> 'undetermined' THEN
        RETURN verdict;
    END IF;

    IF radius_m = 0 THEN
        verdict := CASE WHEN NOT ST_Intersects(core, boundary) THEN 'outside'
            WHEN ST_Covers(core, boundary) THEN 'inside' ELSE 'undetermined' END;
    ELSIF height * 110500 / 2 <= radius_m AND NOT EXISTS (
        SELECT FROM ST_DumpPoints(ST_Segmentize(CASE WHEN width < 180 THEN ST_ConvexHull(boundary) ELSE boundary END, 0.05))
        WHERE ST_Distance(edge, geom::geography) > radius_m - tolerance_m
    ) THEN
        RETURN 'inside';
    ELSIF NOT ST_Intersects(boundary, core) THEN
        verdict := 'outside';
    END IF;
    IF verdict = 'undetermined' THEN
        RETURN verdict;
    END IF;

    FOREACH near IN ARRAY CASE WHEN ST_NPoints(boundary) < 1000 THEN ARRAY[ST_Boundary(boundary)] ELSE ARRAY(
        SELECT ST_ClipByBox2D(ST_Boundary(boundary), reach)
        FROM unnest(geocordon.reach(core, radius_m + tolerance_m + 1)) AS reach
    ) END LOOP
        IF ST_Distance(edge, geocordon.on_spheroid(near)) < radius_m + tolerance_m THEN
            RETURN 'undetermined';
        END IF;
    END LOOP;
    RETURN verdict;
END
$$;

-- The verdict of one circle or polygon on each cell.
--
-- Pins, and boundaries that are not borrowed, decide both ways. A spot or a borrowed boundary is heard only
-- when it puts a firm on the list: when it says inside, or outside of a shape that the zone excludes.
CREATE FUNCTION geocordon.judge_shape(zone jsonb, cells geocordon.cell[], excluded boolean)
RETURNS TABLE (id integer, verdict geocordon.verdict, basis geocordon.basis) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    listing geocordon.verdict := CASE WHEN excluded THEN 'outside' ELSE 'inside' END;
    radius_m double precision := 0;
    core geometry;
    edge geography;
    reach geometry[];
BEGIN
    IF zone ->> 'type' = 'circle' THEN
        core := ST_Point((zone -> 'lon')::float, (zone -> 'lat')::float, 4326);
        edge := core;
        radius_m := (zone -> 'km')::float * 1000;
        IF (radius_m > 0 AND radius_m <= 5e6 AND abs(ST_Y(core)) <= 90 AND abs(ST_X(core)) <= 180) IS NOT TRUE THEN
            RAISE EXCEPTION 'a circle needs a latitude, a longitude and a radius above 0 and up to 5,000 km';
        END IF;
    ELSE
        core := geocordon.flat_polygon((zone ->> 'wkb')::geometry);
        IF (NOT ST_IsEmpty(core) AND ST_YMin(core) >= -90 AND ST_YMax(core) <= 90) IS NOT TRUE THEN
            RAISE EXCEPTION 'a polygon needs an area, in degrees of longitude and latitude';
        END IF;
        edge := geocordon.on_spheroid(geocordon.outline(core));
    END IF;
    reach := geocordon.reach(core, radius_m + (SELECT coalesce(max(tolerance_m), 0) FROM geocordon.unit));

    RETURN QUERY
    WITH cell AS MATERIALIZED (
        SELECT * FROM unnest(cells)
    ),
    judged AS MATERIALIZED (
        SELECT key, geocordon.judge_boundary(core, edge, radius_m, boundary, coalesce(tolerance_m, 0)) AS verdict
        FROM geocordon.unit
        WHERE boundary && ANY (reach) AND key IN (
            SELECT boundary_key FROM cell
            UNION SELECT former_boundary_key FROM cell WHERE former_boundary_key IS NOT NULL
            UNION SELECT borrowed_key FROM cell WHERE borrowed_key IS NOT NULL
        )
    ),
    -- A boundary that was not judged is out of reach.
    by_boundary AS MATERIALIZED (
        SELECT cell.id, cell.is_pin, ST_Point(cell.lon, cell.lat, 4326) AS point, coalesce(cell.radius_km, 0) * 1000.0 AS spot_m,
            CASE WHEN cell.boundary_key IS NULL THEN 'undetermined' ELSE coalesce(own.verdict, 'outside') END AS own,
            CASE WHEN cell.former_boundary_key IS NULL THEN 'undetermined' ELSE coalesce(former.verdict, 'outside') END AS former,
            CASE WHEN cell.borrowed_key IS NULL THEN NULL ELSE coalesce(borrowed.verdict, 'outside') END AS borrowed,
            cell.boundary_key IS NULL AS unmapped
        FROM cell
        LEFT JOIN judged AS own ON own.key = cell.boundary_key
        LEFT JOIN judged AS former ON former.key = cell.former_boundary_key
        LEFT JOIN judged AS borrowed ON borrowed.key = cell.borrowed_key
        WHERE own.verdict > 'outside' OR cell.boundary_key IS NULL OR ST_Point(cell.lon, cell.lat, 4326) && ANY (reach)
    ),
    -- A boundary that would clear a firm is doubted when the firm's spot is on the other side of the edge:
    -- simplified boundaries lose small islands.
    doubted AS MATERIALIZED (
        SELECT *, CASE
            WHEN point IS NULL OR is_pin OR sure <> geocordon.opposite(listing) THEN false
            WHEN radius_m = 0 THEN ST_Intersects(core, point) <> excluded
            ELSE ST_DWithin(edge, point::geography, radius_m) <> excluded
        END AS strays
        FROM (SELECT *, coalesce(nullif(own, 'undetermined'), former) AS sure FROM by_boundary) AS cell
    ),
    by_spot AS MATERIALIZED (
        SELECT id, is_pin AND point IS NOT NULL AS is_pin, own, sure, borrowed, unmapped, strays,
            CASE WHEN point IS NOT NULL AND (is_pin OR strays OR sure = 'undetermined') THEN
                geocordon.judge_gap(geocordon.gap_m(core, edge, radius_m, point), spot_m)
            END AS spot
        FROM doubted
    ),
    found AS (
        SELECT id, CASE
            WHEN is_pin THEN spot
            WHEN sure <> 'undetermined' AND NOT strays THEN sure
            WHEN coalesce(nullif(spot, 'undetermined'), borrowed) = listing THEN listing
            ELSE 'undetermined'
        END AS verdict, CASE
            WHEN is_pin THEN 'pin'
            WHEN strays OR spot = listing THEN 'spot'
            WHEN own <> 'undetermined' THEN 'boundary'
            WHEN sure <> 'undetermined' THEN 'former'
            WHEN borrowed IS NOT NULL THEN 'borrowed'
            WHEN unmapped THEN 'unmapped'
            ELSE 'boundary'
        END::geocordon.basis AS basis
        FROM by_spot
    )
    SELECT id, verdict, basis FROM found WHERE verdict > 'outside' OR excluded AND basis > 'boundary';
END
$$;
