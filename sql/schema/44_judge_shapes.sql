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
    ELSE
        core := geocordon.flat_polygon((zone ->> 'wkb')::geometry);
        edge := geocordon.on_spheroid(geocordon.outline(core));
    END IF;
    reach := geocordon.zone_reach(zone);

    RETURN QUERY
    WITH cell AS MATERIALIZED (
        SELECT * FROM unnest(cells)
    ),
    judged AS MATERIALIZED (
        SELECT key, CASE WHEN radius_m = 0 THEN geocordon.judge_by_polygon(core, edge, boundary, coalesce(tolerance_m, 0))
            ELSE geocordon.judge_by_circle(core, radius_m, boundary, coalesce(tolerance_m, 0)) END AS verdict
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
        WHERE own.verdict > 'outside' OR cell.boundary_key IS NULL OR cell.is_pin OR ST_Point(cell.lon, cell.lat, 4326) && ANY (reach)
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
