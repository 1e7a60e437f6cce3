SELECT pending.site_key, pending.name, pending.address, pending.country, pending.coordinates, pending.decision_key,
    ARRAY(SELECT decision_key FROM geocordon.reopening WHERE reopening.site_key = pending.site_key ORDER BY 1)
FROM pending
WHERE pending.site_key > :after
ORDER BY pending.site_key
LIMIT :limit
