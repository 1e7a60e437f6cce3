-- Known firms of which no row bears the name that the register has.
SELECT min(id), min(known_name), min(name)
FROM listed
WHERE manufacturer_key IN (SELECT manufacturer_key FROM listed WHERE to_locate)
    AND id NOT IN (SELECT id FROM incoming WHERE id_is_made)
GROUP BY manufacturer_key
HAVING bool_and(name <> known_name)
ORDER BY min(number)
