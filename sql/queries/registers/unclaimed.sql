-- A row without an id that is known by its name and address gets the id that its firm has.
UPDATE incoming
SET id = known.id
FROM (
    SELECT incoming.id AS made_id, min(manufacturer.id) AS id
    FROM incoming
    JOIN geocordon.site ON (site.address_key, lower(site.name)) = (incoming.address_key, lower(incoming.name))
    JOIN geocordon.manufacturer ON manufacturer.key = site.manufacturer_key
    WHERE id_is_made AND site.register_key = :register
    GROUP BY incoming.id
    HAVING bool_and(manufacturer.id <> incoming.id)
) AS known
WHERE incoming.id = known.made_id;

-- The other such rows (true), and the sites of the firms that the file seems to lack (false).
WITH stranger AS (
    SELECT id, name, address, country
    FROM incoming
    WHERE id_is_made AND NOT EXISTS (SELECT FROM geocordon.manufacturer WHERE (register_key, id) = (:register, incoming.id))
)
SELECT true, * FROM stranger
UNION ALL
SELECT false, id, site.name, address, country
FROM geocordon.manufacturer
JOIN geocordon.site ON site.manufacturer_key = manufacturer.key
WHERE manufacturer.register_key = :register AND presence <> 'former' AND EXISTS (SELECT FROM stranger)
    AND NOT EXISTS (SELECT FROM incoming WHERE incoming.id = manufacturer.id)
ORDER BY 2, 4
