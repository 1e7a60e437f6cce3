-- An issued version holds all that its list says, and never changes.

-- Stands in for a foreign key too, which would check each row of a long list by itself.
CREATE FUNCTION geocordon.refuse_late_rows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT version_key FROM added EXCEPT SELECT key FROM geocordon.version WHERE issued_at = now()) THEN
        RAISE EXCEPTION '%.% is a permanent record: rows are added only as their version is issued',
            TG_TABLE_SCHEMA, TG_TABLE_NAME USING ERRCODE = 'insufficient_privilege';
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.version
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.issued_measure
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.issued_row
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.issued_site
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();
CREATE TRIGGER keep_name BEFORE UPDATE OF name ON geocordon.incident
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();

CREATE TRIGGER sealed AFTER INSERT ON geocordon.issued_measure REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_late_rows();
CREATE TRIGGER sealed AFTER INSERT ON geocordon.issued_row REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_late_rows();
CREATE TRIGGER sealed AFTER INSERT ON geocordon.issued_site REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_late_rows();

-- Customs may still hold a version that a restore discarded, so its number is not given again.
CREATE FUNCTION geocordon.next_version_number(incident_name text) RETURNS integer LANGUAGE sql STABLE AS $$
    SELECT coalesce(max(number), 0) + 1
    FROM (
        SELECT name, number FROM geocordon.version JOIN geocordon.incident ON incident.key = incident_key
        UNION ALL
        SELECT incident, number FROM geocordon.discarded_version
    ) AS given
    WHERE lower(name) = lower(incident_name)
$$;
