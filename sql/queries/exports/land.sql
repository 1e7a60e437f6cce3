-- The boundaries behind a report's map: level, shape, country, code and name. Deeper levels come as the view narrows.
WITH view AS (
    SELECT ST_MakeEnvelope(:west + shift, :south, :east + shift, :north, 4326) AS box FROM unnest(ARRAY[0, -360]) AS shift
),
seen AS (
    SELECT level, country, code, name, boundary, box
    FROM geocordon.unit JOIN view ON boundary && box
    WHERE retired IS NULL AND boundary_origin <> 'parent'
),
land AS (
    SELECT level, country, code, name, boundary, box FROM seen
    WHERE level <= 1 OR level IN (
        SELECT level FROM (SELECT level, sum(count(*)) OVER (ORDER BY level) AS units FROM seen GROUP BY level) AS depth
        WHERE units <= 300
    )
    UNION ALL
    SELECT 0, code, code, name, outline, box FROM geocordon.country JOIN view ON outline && box WHERE pack_digest IS NULL
)
SELECT level, ST_AsBinary(shape), country, code, name
FROM land, ST_Simplify(ST_ClipByBox2D(boundary, ST_Expand(box, :pixel * 5)), :pixel / 2) AS shape
WHERE NOT ST_IsEmpty(shape)
ORDER BY level DESC, name
