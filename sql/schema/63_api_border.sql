-- The border: what everything in force orders for a registered firm, and the record of checks.

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON geocordon.border_check
    FOR EACH STATEMENT EXECUTE FUNCTION geocordon.refuse_change();

-- What each issued incident's claims should be derived from, and whether they were. Loading a country changes nothing.
CREATE VIEW geocordon.due_basis AS
SELECT due.*, coalesce(
    (done.version_key, done.definitions) = (due.version_key, due.definitions) AND due.countries @> done.countries, false
) AS is_met
FROM (
    SELECT DISTINCT ON (incident_key) incident_key, key AS version_key, digest,
        (SELECT coalesce(jsonb_object_agg(code, country.digest), '{}') FROM geocordon.country WHERE version > 0) AS countries,
        (SELECT obj_description('geocordon'::regnamespace, 'pg_namespace')) AS definitions
    FROM geocordon.version
    ORDER BY incident_key, number DESC
) AS due
LEFT JOIN geocordon.claim_basis AS done USING (incident_key);

CREATE FUNCTION api.match(firm_id text, day date DEFAULT current_date, hs_code text DEFAULT NULL)
RETURNS TABLE (action text, verdict text, incident text, version integer, measure text, grounds text, reason text)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp SET jit = off AS $$
    WITH own AS (
        SELECT site.key, presence
        FROM geocordon.manufacturer
        JOIN geocordon.register ON register.key = manufacturer.register_key
        JOIN geocordon.site ON site.manufacturer_key = manufacturer.key
        WHERE id = btrim(firm_id) AND NOT is_sample
    ),
    claimed AS (
        SELECT geocordon.holds_for_code(jsonb_agg(
            hold || jsonb_build_object('version_key', version_key, 'reason', reasons[number])
            ORDER BY incident_key, site_key, number
        ), hs_code) AS holds
        FROM own
        JOIN geocordon.site_claim ON site_key = own.key
        JOIN geocordon.claim_basis USING (incident_key)
        JOIN geocordon.claim_set ON claim_set.key = claim_key,
            jsonb_array_elements(holds) WITH ORDINALITY AS held (hold, number)
    ),
    ruled AS (
        SELECT CASE WHEN first_day = day THEN found.action END AS action, holds -> found.hold AS winner
        FROM claimed, geocordon.standing(holds, day) AS found
        WHERE rank = 1 AND day IS NOT NULL
    ),
    doubt (cause) AS (
        SELECT CASE
            WHEN day IS NULL THEN 'The line has no date.'
            WHEN NOT EXISTS (SELECT FROM own WHERE presence IN ('present', 'absent'))
                THEN 'No screened firm has this id.'
            WHEN EXISTS (SELECT FROM geocordon.due_basis WHERE NOT is_met)
                OR EXISTS (SELECT FROM own JOIN geocordon.site_change ON site_key = own.key WHERE NOT is_judged)
                THEN 'The data has changed since the firm was last judged. Any check by geocordon judges it again.'
        END
    )
    SELECT CASE WHEN is_held THEN 'hold' ELSE coalesce(ruled.action, '') END,
        CASE WHEN is_held THEN 'undetermined' ELSE coalesce(winner ->> 'verdict', 'outside') END,
        versions.incident, versions.version, winner ->> 'measure', versions.grounds,
        CASE WHEN is_held THEN cause ELSE coalesce(winner ->> 'reason', 'No measure in force reaches the firm and its goods.') END
    FROM doubt
    LEFT JOIN ruled ON true
    LEFT JOIN api.versions ON versions.key = (winner -> 'version_key')::integer,
        LATERAL (SELECT cause IS NOT NULL AND ruled.action IS DISTINCT FROM 'ban') AS held (is_held)
$$;
COMMENT ON FUNCTION api.match IS
    'What all issued measures order for a registered firm''s goods on a day, as geocordon match does for a line with only an id';

CREATE VIEW api.checks AS SELECT * FROM geocordon.border_check;
COMMENT ON VIEW api.checks IS 'Each line that was checked against everything in force, and its answer then';
COMMENT ON COLUMN api.checks.day IS 'The line''s own date, or the day of the check if it had none';
COMMENT ON COLUMN api.checks.action IS 'Empty if the line passed';
