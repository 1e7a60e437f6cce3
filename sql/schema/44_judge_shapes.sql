-- The verdict of a shape on each cell. A shape is a polygon, or a union of circles, of which there may be thousands.

CREATE FUNCTION geocordon.circles(shape jsonb)
RETURNS TABLE (centre geometry, radius_m double precision, box geometry) LANGUAGE sql IMMUTABLE AS $$
    SELECT centre, km * 1000, box
    FROM jsonb_to_recordset(shape -> 'parts') AS circle (lat float, lon float, km float), ST_Point(lon, lat, 4326) AS centre,
        unnest(geocordon.reach(centre, km * 1000)) AS box
$$;

-- A shape's verdict on the boundaries of units. Those that it leaves out are outside.
CREATE FUNCTION geocordon.judge_units(shape jsonb, keys bigint[])
RETURNS TABLE (key bigint, verdict geocordon.verdict) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    core geometry := geocordon.flat_polygon((shape ->> 'wkb')::geometry);
    edge geography := geocordon.on_spheroid(geocordon.outline(core));
BEGIN
    IF core IS NOT NULL THEN
        RETURN QUERY
        SELECT key, geocordon.judge_by_polygon(core, edge, boundary, coalesce(tolerance_m, 0))
        FROM geocordon.unit
        WHERE boundary && ANY ((SELECT geocordon.zone_reach(shape))::geometry[]) AND key IN (SELECT unnest(keys));
        RETURN;
    END IF;
    RETURN QUERY
    WITH circle AS MATERIALIZED (
        SELECT * FROM geocordon.circles(shape) WITH ORDINALITY
    ),
    ground AS MATERIALIZED (
        SELECT key, box, row_number() OVER () AS ordinality
        FROM geocordon.unit, unnest(geocordon.reach(boundary, coalesce(tolerance_m, 0))) AS box
        WHERE key IN (SELECT unnest(keys))
    ),
    near AS (
        SELECT key, array_agg(centre) AS centres, array_agg(radius_m) AS radii_m
        FROM geocordon.overlapping(ARRAY(SELECT box FROM ground), ARRAY(SELECT box FROM circle)) AS pair
        JOIN ground ON ground.ordinality = pair.box
        JOIN circle ON circle.ordinality = pair.other
        GROUP BY key
    )
    SELECT key, geocordon.judge_by_circles(centres, radii_m, boundary, coalesce(tolerance_m, 0))
    FROM near JOIN geocordon.unit USING (key);
END
$$;

-- How far the spot or pin of each cell is from a shape's edge: negative inside it.
-- A cell that is left out is outside with all its extent.
CREATE FUNCTION geocordon.gaps(shape jsonb, cells geocordon.cell[])
RETURNS TABLE (id integer, gap_m double precision) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    core geometry := geocordon.flat_polygon((shape ->> 'wkb')::geometry);
    edge geography := geocordon.on_spheroid(geocordon.outline(core));
BEGIN
    IF core IS NOT NULL THEN
        -- With a ready point gap_m is inlined, and PostGIS then indexes the edge only once.
        RETURN QUERY
        WITH spot AS MATERIALIZED (SELECT id, ST_Point(lon, lat, 4326) AS point FROM unnest(cells))
        SELECT id, geocordon.gap_m(core, edge, 0, point) FROM spot;
        RETURN;
    END IF;
    RETURN QUERY
    WITH circle AS MATERIALIZED (
        SELECT centre::geography, radius_m, box, ordinality FROM geocordon.circles(shape) WITH ORDINALITY
    ),
    spot AS MATERIALIZED (
        SELECT id, point::geography, box, row_number() OVER () AS ordinality
        FROM unnest(cells), ST_Point(lon, lat, 4326) AS point,
            unnest(geocordon.reach(point, greatest(extent_km, radius_km, 0) * 1000)) AS box
    )
    SELECT id, min(ST_Distance(centre, point) - radius_m)
    FROM geocordon.overlapping(ARRAY(SELECT box FROM spot), ARRAY(SELECT box FROM circle)) AS pair
    JOIN spot ON spot.ordinality = pair.box
    JOIN circle ON circle.ordinality = pair.other
    GROUP BY id;
END
$$;

-- Pins, and boundaries that are not borrowed, decide both ways. A spot or a borrowed boundary is heard only
-- when it puts a firm on the list: when it says inside, or outside of a shape that the zone excludes.
-- To take a firm off the list, the spot's whole extent must say so.
CREATE FUNCTION geocordon.judge_shape(shape jsonb, cells geocordon.cell[], excluded boolean)
RETURNS TABLE (id integer, verdict geocordon.verdict, basis geocordon.basis) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    listing geocordon.verdict := CASE WHEN excluded THEN 'outside' ELSE 'inside' END;
    reach geometry[] := geocordon.zone_reach(shape);
BEGIN
    RETURN QUERY
    WITH cell AS MATERIALIZED (
        SELECT * FROM unnest(cells)
    ),
    judged AS MATERIALIZED (
        SELECT * FROM geocordon.judge_units(shape, ARRAY(
            SELECT boundary_key FROM cell
            UNION SELECT former_boundary_key FROM cell WHERE former_boundary_key IS NOT NULL
            UNION SELECT borrowed_key FROM cell WHERE borrowed_key IS NOT NULL
        ))
    ),
    -- A boundary that was not judged is out of reach.
    by_boundary AS MATERIALIZED (
        SELECT cell::geocordon.cell AS whole, cell.id, cell.is_pin, cell.lat IS NOT NULL AS has_spot,
            coalesce(cell.radius_km, 0) * 1000.0 AS spot_m, cell.extent_km * 1000.0 AS extent_m,
            CASE WHEN cell.boundary_key IS NULL THEN 'undetermined' ELSE coalesce(own.verdict, 'outside') END AS own,
            CASE WHEN cell.former_boundary_key IS NULL THEN 'undetermined' ELSE coalesce(former.verdict, 'outside') END AS former,
            CASE WHEN cell.borrowed_key IS NULL THEN NULL ELSE coalesce(borrowed.verdict, 'outside') END AS borrowed,
            cell.boundary_key IS NULL AS unmapped
        FROM cell
        LEFT JOIN judged AS own ON own.key = cell.boundary_key
        LEFT JOIN judged AS former ON former.key = cell.former_boundary_key
        LEFT JOIN judged AS borrowed ON borrowed.key = cell.borrowed_key
        WHERE own.verdict > 'outside' OR cell.boundary_key IS NULL OR cell.is_pin OR ST_Point(cell.lon, cell.lat, 4326) && ANY (reach)
    ),
    heard AS MATERIALIZED (
        SELECT *, has_spot AND (is_pin OR sure <> listing) AS is_heard
        FROM (SELECT *, coalesce(nullif(own, 'undetermined'), former) AS sure FROM by_boundary) AS cell
    ),
    -- A boundary that would clear a firm is doubted when the firm's spot is on the other side of the edge:
    -- simplified boundaries lose small islands.
    by_spot AS MATERIALIZED (
        SELECT id, is_pin AND has_spot AS is_pin, own, sure, borrowed, unmapped, strays,
            CASE WHEN is_heard AND (is_pin OR strays OR sure = 'undetermined') THEN
                coalesce(geocordon.judge_gap(gap_m, spot_m), 'outside')
            END AS spot,
            CASE WHEN is_heard AND extent_m IS NOT NULL THEN coalesce(geocordon.judge_gap(gap_m, extent_m), 'outside') END AS extent
        FROM heard LEFT JOIN geocordon.gaps(shape, ARRAY(SELECT whole FROM heard WHERE is_heard)) USING (id),
            LATERAL (
                SELECT is_heard AND NOT is_pin AND sure <> 'undetermined' AND coalesce(gap_m <= 0, false) <> excluded
            ) AS doubt (strays)
    ),
    found AS (
        SELECT id, CASE
            WHEN is_pin THEN spot
            WHEN sure <> 'undetermined' AND NOT strays THEN sure
            WHEN coalesce(nullif(spot, 'undetermined'), borrowed) = listing THEN listing
            ELSE coalesce(nullif(extent, listing), 'undetermined')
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
