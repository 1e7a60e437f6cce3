-- The audit log, and the trigger function that makes a table append-only.

CREATE FUNCTION geocordon.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '%.% is a permanent record: % is refused', TG_TABLE_SCHEMA, TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'insufficient_privilege';
END
$$;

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

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.audit
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
