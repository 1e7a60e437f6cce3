-- Takes these sites off the lists, if they are still absent. An address is former if its firm has another.
UPDATE geocordon.site
SET presence = CASE
    WHEN manufacturer_key IN (
        SELECT manufacturer_key FROM geocordon.site WHERE register_key = :register AND presence = 'present'
    ) THEN 'former'
    ELSE 'removed'
END
WHERE register_key = :register AND presence = 'absent' AND key IN (SELECT unnest(CAST(:keys AS bigint[])))
RETURNING key
