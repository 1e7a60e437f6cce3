-- When a firm gives one address in place of another, what reviewers said of the old one is reopened on the new one.
-- It is closed again when the old address is back in the file.
CREATE TEMPORARY TABLE pending ON COMMIT DROP AS
WITH said AS (
    SELECT key AS site_key, decision_key FROM geocordon.site WHERE decision_key IS NOT NULL
    UNION
    SELECT site_key, reopening.decision_key FROM geocordon.reopening JOIN geocordon.site ON key = site_key AND reopened
),
opened AS (
    INSERT INTO geocordon.reopening
    SELECT DISTINCT listed.site_key, said.decision_key
    FROM said
    JOIN geocordon.decision ON decision.key = said.decision_key
    JOIN geocordon.site AS earlier ON earlier.key = said.site_key
    JOIN listed USING (manufacturer_key)
    WHERE listed.was IS DISTINCT FROM 'present' AND listed.decision_key IS NULL AND earlier.presence <> 'former'
        AND NOT EXISTS (SELECT FROM listed AS kept WHERE kept.site_key = earlier.key)
        AND NOT EXISTS (SELECT FROM listed AS kept WHERE kept.site_key = decision.site_key)
    ON CONFLICT DO NOTHING
    RETURNING site_key
),
closed AS (
    DELETE FROM geocordon.reopening
    USING listed
    WHERE listed.decision_key = reopening.decision_key
    RETURNING reopening.site_key
)
SELECT site_key, name, address, country, coordinates, decision_key
FROM listed
WHERE to_locate OR site_key IN (SELECT site_key FROM opened UNION SELECT site_key FROM closed)
UNION ALL
SELECT site_key, name, address, country, coordinates, decision_key
FROM missing
JOIN geocordon.site ON site.key = site_key
WHERE site_key IN (SELECT site_key FROM closed)
