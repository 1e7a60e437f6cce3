-- The audit entry with which work on an incident's next version began.
SELECT max(key) FROM geocordon.audit WHERE subject = :subject AND action IN ('incident create', 'incident issue')
