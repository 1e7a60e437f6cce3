SELECT site_key, verdict
FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]), explain => false)
WHERE site_key = ANY(CAST(:sites AS bigint[]))
