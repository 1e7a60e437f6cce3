SELECT site_key, verdict, tier, share
FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]), explain => false)
WHERE is_listed
