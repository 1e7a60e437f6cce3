-- A whole zone's verdict on each candidate area.

-- Combines the verdicts of a zone's parts by three-valued logic. `excluded` is true under an odd number
-- of exclusions, where being outside a part is what puts a firm on the list.
CREATE FUNCTION geocordon.judge_cells(zone jsonb, cells geocordon.cell[], excluded boolean)
RETURNS TABLE (id integer, verdict geocordon.verdict, basis geocordon.basis) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
BEGIN
    CASE zone ->> 'type'
    WHEN 'region' THEN
        RETURN QUERY SELECT * FROM geocordon.judge_regions(ARRAY[geocordon.region_key(zone)], cells);
    WHEN 'circle' THEN
        RETURN QUERY SELECT * FROM geocordon.judge_shape(jsonb_build_object('type', 'union', 'parts', ARRAY[zone]), cells, excluded);
    WHEN 'polygon' THEN
        -- Where a grid has no data, nobody knows whether the ground is in the zone.
        RETURN QUERY
        SELECT id, CASE WHEN is_unknown THEN 'undetermined' ELSE verdict END, CASE WHEN is_unknown THEN 'no_data' ELSE basis END
        FROM geocordon.judge_shape(zone, cells, excluded),
            LATERAL (SELECT verdict > 'outside' AND (SELECT zone @> '{"no_data": true}')) AS ground (is_unknown);
    WHEN 'ring' THEN
        RETURN QUERY SELECT * FROM geocordon.judge_cells(geocordon.ring_as_exclusion(zone), cells, excluded);
    WHEN 'union' THEN
        RETURN QUERY
        WITH part AS (
            SELECT part, part ->> 'type' AS type FROM unnest(geocordon.members(zone, 'union')) AS part
        )
        SELECT DISTINCT ON (id) id, verdict, basis
        FROM (
            SELECT found.*
            FROM (SELECT array_agg(geocordon.region_key(part)) FROM part WHERE type = 'region' HAVING count(*) > 0) AS regions (keys),
                geocordon.judge_regions(keys, cells) AS found
            UNION ALL
            SELECT found.*
            FROM (SELECT jsonb_agg(part) FROM part WHERE type = 'circle' HAVING count(*) > 0) AS circles (parts),
                geocordon.judge_shape(jsonb_build_object('type', 'union', 'parts', parts), cells, excluded) AS found
            UNION ALL
            SELECT found.* FROM part, geocordon.judge_cells(part, cells, excluded) AS found WHERE type NOT IN ('region', 'circle')
        ) AS found
        ORDER BY id, verdict DESC, basis;
    WHEN 'intersection' THEN
        RETURN QUERY
        SELECT id, min(verdict), (array_agg(basis ORDER BY verdict, basis DESC))[1]
        FROM jsonb_array_elements(zone -> 'parts') AS part, geocordon.judge_cells(part, cells, excluded)
        GROUP BY id
        HAVING count(*) = jsonb_array_length(zone -> 'parts');
    WHEN 'exclusion' THEN
        RETURN QUERY
        SELECT id, least(kept.verdict, geocordon.opposite(cut.verdict)), CASE
            WHEN geocordon.opposite(cut.verdict) < kept.verdict THEN cut.basis
            WHEN geocordon.opposite(cut.verdict) = kept.verdict THEN greatest(cut.basis, kept.basis)
            ELSE kept.basis
        END
        FROM geocordon.judge_cells(zone -> 'zone', cells, excluded) AS kept
        LEFT JOIN geocordon.judge_cells(zone -> 'without', cells, NOT excluded) AS cut USING (id);
    END CASE;
END
$$;

-- How to cut the units above those that a zone names, so that each piece is wholly in or out of each of them.
-- This is what makes a zone that names all of a unit's children hold the unit.
CREATE FUNCTION geocordon.cuts(zone jsonb) RETURNS TABLE (unit_key bigint, piece_key bigint)
LANGUAGE sql STABLE AS $$
    WITH above AS MATERIALIZED (
        SELECT DISTINCT unnest(trim_array(unit.path, 1)) AS key
        FROM jsonb_path_query(zone, 'strict $.** ? (@.type == "region")') AS region,
            geocordon.heirs(geocordon.region_key(region)) AS heir
        JOIN geocordon.unit ON unit.key = heir
    )
    SELECT unnest(trim_array(piece.path, 1)), piece.key
    FROM geocordon.unit AS piece
    WHERE piece.parent_key = ANY (ARRAY(SELECT key FROM above)) AND piece.retired IS NULL
        AND piece.key NOT IN (SELECT key FROM above)
$$;

-- The verdict on each area that is not outside, by its position in the array.
CREATE FUNCTION geocordon.judge_areas(zone jsonb, areas geocordon.area[])
RETURNS TABLE (area integer, verdict geocordon.verdict, basis geocordon.basis) LANGUAGE sql STABLE AS $$
    WITH area AS MATERIALIZED (
        SELECT ordinality::integer AS position, unit_key, coalesce(former_key, 0) AS former_key, lat, lon, radius_km, is_pin, extent_km
        FROM unnest(areas) WITH ORDINALITY
    ),
    ground AS MATERIALIZED (
        SELECT named.unit_key, named.former_key, unit.retired IS NOT NULL AS is_retired,
            CASE WHEN unit.boundary_origin IN ('own', 'children') AND unit.boundary_key = unit.key THEN unit.key ELSE (
                SELECT above.key FROM geocordon.unit AS above
                WHERE above.key = ANY (unit.path) AND above.country = unit.country
                    AND above.boundary_origin IN ('own', 'children') AND above.boundary IS NOT NULL
                ORDER BY above.level DESC LIMIT 1
            ) END AS boundary_key,
            CASE WHEN named.former_key <> 0 THEN (
                SELECT key FROM geocordon.unit
                WHERE key = named.former_key AND boundary_origin IN ('own', 'children') AND boundary IS NOT NULL
            ) END AS former_boundary_key,
            CASE WHEN unit.boundary_origin IN ('predecessors', 'parent') THEN unit.boundary_key END AS borrowed_key
        FROM (SELECT DISTINCT unit_key, former_key FROM area) AS named
        JOIN geocordon.unit ON unit.key = named.unit_key
    ),
    -- A candidate stored before its unit was retired stands for that unit's successors.
    piece AS MATERIALIZED (
        SELECT today.*, coalesce(cut.piece_key, today.heir_key) AS piece_key,
            count(*) OVER (PARTITION BY today.unit_key, today.former_key) AS pieces
        FROM (
            SELECT *, unit_key AS heir_key FROM ground WHERE NOT is_retired
            UNION ALL
            SELECT ground.*, heir FROM ground, geocordon.heirs(unit_key) AS heir WHERE is_retired
        ) AS today
        LEFT JOIN geocordon.cuts(zone) AS cut ON cut.unit_key = today.heir_key
    ),
    cell AS MATERIALIZED (
        SELECT position, pieces, ROW(
            row_number() OVER (), piece_key,
            coalesce(nullif(former_key, 0), CASE WHEN is_retired THEN unit_key END),
            boundary_key, former_boundary_key, borrowed_key, lat, lon, radius_km, is_pin, extent_km
        )::geocordon.cell AS cell
        FROM area LEFT JOIN piece USING (unit_key, former_key)
    )
    SELECT position,
        CASE WHEN count(*) = min(pieces) THEN min(verdict) ELSE 'undetermined' END,
        CASE WHEN count(*) = min(pieces) THEN max(basis) ELSE 'hierarchy' END
    FROM geocordon.judge_cells(zone, ARRAY(SELECT cell FROM cell WHERE pieces IS NOT NULL), false) AS found
    JOIN cell ON (cell.cell).id = found.id
    WHERE verdict > 'outside'
    GROUP BY position
    UNION ALL
    SELECT position, 'undetermined', 'anywhere' FROM cell WHERE pieces IS NULL
$$;
