SELECT key FROM geocordon.screened_sites(CAST(:registers AS text[])) WHERE key = ANY(CAST(:sites AS bigint[]))
