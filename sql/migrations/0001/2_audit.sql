CREATE TABLE geocordon.audit (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    actor text NOT NULL,
    signed_in boolean NOT NULL,  -- false for the operating-system user at the command line
    action text NOT NULL,
    subject text NOT NULL,
    detail jsonb NOT NULL
);
CREATE INDEX ON geocordon.audit (subject);
