SELECT pending.site_key, pending.name, pending.address, pending.country, pending.coordinates, pending.decision_key
FROM pending
WHERE pending.site_key > :after
ORDER BY pending.site_key
LIMIT :limit
