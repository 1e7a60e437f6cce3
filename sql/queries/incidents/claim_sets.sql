SELECT key, CAST(holds AS text), reasons FROM geocordon.claim_set WHERE key = ANY (CAST(:keys AS bigint[]))
