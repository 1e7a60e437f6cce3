-- Retires the units that new_unit lacks: lists, zones and decisions may still refer to them.
-- They hang under their nearest ancestor in force. Their successors are the units of their level that
-- now cover them, or failing those that ancestor.
WITH left_over AS (
    SELECT old.key, old.level, old.boundary, home.key AS parent_key, home.path, home.boundary_key
    FROM geocordon.unit AS old
    CROSS JOIN LATERAL (
        SELECT new.key, new.path, new.boundary_key
        FROM unnest(old.path) AS step (key)
        JOIN pg_temp.new_unit AS new USING (key)
        WHERE new.retired IS NULL AND new.level < old.level
        ORDER BY new.level DESC
        LIMIT 1
    ) AS home
    WHERE old.country = :country AND NOT EXISTS (SELECT FROM pg_temp.new_unit AS new WHERE new.key = old.key)
),
overlap AS (
    SELECT left_over.key, unit.key AS successor,
           ST_Area(ST_Intersection(unit.boundary, left_over.boundary)) AS area,
           least(ST_Area(unit.boundary), ST_Area(left_over.boundary)) AS smaller,
           ST_Area(left_over.boundary) AS whole
    FROM left_over
    JOIN geocordon.unit ON unit.boundary && left_over.boundary AND unit.level = left_over.level
    WHERE EXISTS (SELECT FROM pg_temp.new_unit AS new WHERE new.key = unit.key AND new.retired IS NULL)
),
covered AS (
    SELECT key, array_agg(successor ORDER BY area DESC, successor) AS successors
    FROM overlap
    WHERE area > 0.02 * smaller
    GROUP BY key
    HAVING sum(area) > 0.8 * min(whole)
)
UPDATE geocordon.unit
SET retired = coalesce(unit.retired, current_date),
    parent_key = left_over.parent_key,
    path = left_over.path || unit.key,
    boundary_key = CASE WHEN unit.boundary IS NULL THEN left_over.boundary_key ELSE unit.key END,
    successors = coalesce(covered.successors, ARRAY[left_over.parent_key])
FROM left_over
LEFT JOIN covered USING (key)
WHERE unit.key = left_over.key
