-- The triggers that keep records permanent.

CREATE FUNCTION geocordon.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '%.% is a permanent record: % is refused', TG_TABLE_SCHEMA, TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'insufficient_privilege';
END
$$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.audit
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.decision
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.discarded_version
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
