-- Revisions go on from those of any discarded incident of this name, whose editors may still have it open.
INSERT INTO geocordon.incident (name, plan, revision, editors, updated_by)
SELECT :name, CAST(:plan AS jsonb), count(*) + 1, ARRAY[CAST(:actor AS text)], :actor
FROM geocordon.audit
WHERE subject = :subject
ON CONFLICT DO NOTHING
RETURNING key
