SELECT site_key, max(key) AS key
FROM geocordon.decision
WHERE site_key = ANY(CAST(:sites AS bigint[])) AND kind <> 'asked'
GROUP BY site_key
