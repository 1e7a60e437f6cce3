-- For each site that a draft would move, the last decision that its author has not seen.
SELECT max(said.key)
FROM draft
JOIN geocordon.decision AS said USING (site_key)
WHERE said.key > draft.seen AND 'asked' NOT IN (draft.kind, said.kind) AND said.key NOT IN (SELECT key FROM draft)
GROUP BY site_key
