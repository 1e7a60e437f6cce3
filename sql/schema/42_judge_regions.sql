-- Verdicts on units, from the hierarchy alone. Like every judge of cells, it leaves out those that are outside.

-- The verdict of a union of units on each cell.
CREATE FUNCTION geocordon.judge_regions(keys bigint[], cells geocordon.cell[])
RETURNS TABLE (id integer, verdict geocordon.verdict, basis geocordon.basis) LANGUAGE sql STABLE AS $$
    WITH named AS MATERIALIZED (
        SELECT key, path, retired FROM geocordon.unit WHERE key = ANY (keys)
    ),
    -- Cells are never above a successor, since areas are cut along the successors' paths.
    inherited AS MATERIALIZED (
        SELECT DISTINCT named.key, named.path, named.retired, below.key AS piece_key
        FROM named, geocordon.heirs(named.key) AS heir, geocordon.unit AS below
        WHERE named.retired IS NOT NULL AND below.path @> ARRAY[heir]
    ),
    found AS (
        SELECT cell.id, 'inside'::geocordon.verdict AS verdict, 'hierarchy'::geocordon.basis AS basis
        FROM unnest(cells) AS cell
        WHERE cell.piece_key IN (
            SELECT key FROM geocordon.unit WHERE path && ARRAY(SELECT key FROM named WHERE retired IS NULL)
        )
        UNION ALL
        SELECT cell.id, 'inside', 'former'
        FROM unnest(cells) AS cell
        WHERE EXISTS (SELECT FROM named WHERE retired IS NOT NULL) AND cell.former_key IN (
            SELECT key FROM geocordon.unit WHERE path && ARRAY(SELECT key FROM named WHERE retired IS NOT NULL)
        )
        UNION ALL
        -- Units retired on one date did not overlap, so naming another of them rules this one out.
        SELECT cell.id, 'undetermined', 'succession'
        FROM unnest(cells) AS cell
        JOIN inherited USING (piece_key)
        WHERE EXISTS (SELECT FROM named WHERE retired IS NOT NULL) AND NOT EXISTS (
            SELECT FROM geocordon.unit AS former
            WHERE former.key = cell.former_key AND former.retired = inherited.retired
                AND former.key <> ALL (inherited.path) AND inherited.key <> ALL (former.path)
        )
    )
    SELECT DISTINCT ON (id) id, verdict, basis FROM found ORDER BY id, verdict DESC, basis
$$;
