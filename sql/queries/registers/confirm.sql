-- Takes these sites off the lists, if they are still absent. An address is former if its firm has another.
UPDATE geocordon.site
SET presence = CASE
    WHEN EXISTS (
        SELECT FROM geocordon.site AS other WHERE other.manufacturer_key = site.manufacturer_key AND other.presence = 'present'
    ) THEN 'former'
    ELSE 'removed'
END
WHERE register_key = :register AND presence = 'absent' AND key IN (SELECT unnest(CAST(:keys AS bigint[])))
RETURNING key
