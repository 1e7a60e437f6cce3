ALTER TABLE geocordon.decision
    DROP CONSTRAINT decision_kind_check,
    ADD CONSTRAINT decision_kind_check CHECK (kind IN ('unit', 'pin', 'asked', 'withdrawn', 'undone')),
    ADD COLUMN due date,  -- for the answer of a firm that was asked
    ADD COLUMN undoes bigint;  -- the key of the decision that no longer counts
CREATE INDEX ON geocordon.decision (undoes) WHERE undoes IS NOT NULL;

ALTER TABLE geocordon.duplicate_ruling
    ADD COLUMN evidence text NOT NULL DEFAULT '',
    ADD COLUMN actor text NOT NULL DEFAULT '',
    ADD COLUMN ruled_at timestamptz NOT NULL DEFAULT now();

UPDATE geocordon.duplicate_ruling
SET evidence = said.detail ->> 'evidence', actor = said.actor, ruled_at = said.at
FROM (
    SELECT DISTINCT ON (subject) * FROM geocordon.audit WHERE action = 'review duplicate' ORDER BY subject, key DESC
) AS said
WHERE said.subject = 'sites ' || first_key || ' and ' || second_key;
