-- Which firms are under more than one incident today?
SELECT register, id, min(name) AS name, string_agg(DISTINCT incident || ': ' || action_in_force, '; ') AS measures
FROM api.affected
WHERE action_in_force IS NOT NULL
GROUP BY register, id
HAVING count(DISTINCT incident) > 1
ORDER BY register, id;
