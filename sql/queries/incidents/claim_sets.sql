SELECT key, CAST(holds AS text), reasons, reason_data
FROM geocordon.claim_set WHERE key = ANY (CAST(:keys AS bigint[]))
