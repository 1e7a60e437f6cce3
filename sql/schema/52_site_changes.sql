-- Notes each change to a screened site, so that whoever alters a list becomes one of its editors.

CREATE FUNCTION geocordon.note_site_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM geocordon.incident) THEN
        RETURN NULL;
    ELSIF TG_OP = 'INSERT' THEN
        INSERT INTO geocordon.site_change (site_key, locations) SELECT key, ARRAY[location_key] FROM later;
    ELSE
        INSERT INTO geocordon.site_change (site_key, locations)
        SELECT key, array_agg(location_key)
        FROM (
            SELECT key, location_key
            FROM (
                SELECT key, location_key, name, address, products, details, presence FROM earlier
                UNION ALL
                SELECT key, location_key, name, address, products, details, presence FROM later
            ) AS state
            WHERE presence IN ('present', 'absent')
            GROUP BY key, location_key, name, address, products, details
            HAVING count(*) = 1
        ) AS differing
        GROUP BY key;
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER note_added AFTER INSERT ON geocordon.site REFERENCING NEW TABLE AS later
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.note_site_changes();
CREATE TRIGGER note_changed AFTER UPDATE ON geocordon.site REFERENCING OLD TABLE AS earlier NEW TABLE AS later
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.note_site_changes();
