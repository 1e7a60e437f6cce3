-- A spreadsheet turns the id 00042 into 42. The same firm under such an id gets its own id back.
UPDATE incoming
SET id = manufacturer.id
FROM geocordon.manufacturer
WHERE manufacturer.register_key = :register
    AND manufacturer.id ~ '^0[0-9]+$'
    AND incoming.id = ltrim(manufacturer.id, '0')
    AND lower(incoming.name) = lower(manufacturer.name)
    AND NOT EXISTS (
        SELECT FROM geocordon.manufacturer AS exact WHERE exact.register_key = :register AND exact.id = incoming.id
    )
