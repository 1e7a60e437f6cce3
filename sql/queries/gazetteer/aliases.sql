SELECT unit.code, array_agg(alias.name ORDER BY alias.name)
FROM geocordon.alias
JOIN geocordon.unit ON unit.key = alias.unit_key
WHERE unit.country = :country
GROUP BY unit.code
