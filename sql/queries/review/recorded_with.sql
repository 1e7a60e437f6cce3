-- A sheet is recorded in one transaction, which gives all its decisions the same time.
SELECT key FROM geocordon.standing_decision
WHERE decided_at = (SELECT decided_at FROM geocordon.decision WHERE key = :key)
